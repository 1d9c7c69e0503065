# Inkroad's story. road.ron says where each scene comes, and docs/tuning/inkroad.md describes this format.
# Save this file while the game runs, and the line on screen changes with it.

speaker Tansy #ffd9a0
speaker Old Catfish #b8e0c8
speaker Mistress Orl #f0dcff
speaker The Effigy #a8eee0
speaker The Snuffer #a8eee0
speaker The Regent #a8eee0
speaker A Tatter #a8eee0

# How often Tansy has been gentle with the Guttered.
variable gentle
# She has said aloud whose lettering it is.
variable admitted
# She has read the ledger.
variable read

# ---------------------------------------------------------------- Barge Bridge

== the_shop
@stop
@camera 1.7
@tansy stands -330
@tansy goes -100
> Tansy has been the sign painter's apprentice for two years. She is allowed to do the commas.
@tansy faces left
@tansy does droop
> Tonight the old floats are back in the river, Mistress Orl's bed is empty, and the good brush is gone from its nail.
@tansy goes -84
Tansy: You are the only float left in the yard. I don't suppose that you saw which way she went.
@tansy goes -62
@wait 10
@tansy paints cut
> The float says nothing. Tansy, who doodles when she is frightened, writes "cut" on its sleeve.
@perform wading_1
@wait 8
@tansy does start
@wait 32
Tansy: Oh.
@camera 1
@tansy follows
@walk
> A float does what is written on it. Type the word over a foe to strike it, and the blue word to guard.

== first_words
@camera 1.4
@tansy does shrug
Tansy: Does everyone know about this? Is this why she goes on so about spelling?
@tansy does think
> Every float in Tallow Reach has a line painted inside its ribs before it is sent to sea. Apprentices are sent out for buns.
@tansy does peer
> There is dye left in the pot. Type the violet word to fill the meter, and the one above it to let fly.
@tansy does beam
> The wax and the umbrella are in her apron. She can write those at any time.

== the_tea_boat
@wait 60
@guest catfish
@prop story_tea 205
@camera 1.5
@tansy goes 135
@tansy faces right
Old Catfish: Ferry is off. Tea is on.
Tansy: Have you seen my mistress? Small, cross, ink to the elbow.
Old Catfish: Went upriver at dusk, in my spare boat. Said that she had a correction to make.
@tansy does akimbo
Tansy: She has never made a correction in her life.
@tansy does sip
Old Catfish: Then she will be out of practice. Sit. You learn more from a fight once you have stopped having it.

== old_lettering
@wait 90
@guest tatter
@camera 1.35
@tansy does start
> One of the Guttered climbs out and only stands there, dripping. It was a frog once.
A Tatter: Back. Back. Back.
@tansy goes 150
@tansy faces right
@tansy does peer
Tansy: There is writing inside it. The river has had most of the words.
* dry | Blot it dry, and try to read it. -> dry
* push | Push it off the bridge. -> push
-- dry
~ gentle += 1
@tansy goes 228
@tansy faces right
@tansy does wipe
> It holds still for her, like a child having its face wiped. She can make out one word: "back".
-> on
-- push
@tansy goes -70
@tansy faces right
@tansy does point
@wait 80
@perform wading_heavy
@wait 30
> As it tips over the rail she sees one word through the paper: "back".
-- on
@guest leaves
@tansy does think
Tansy: That is a lovely k. I know somebody who does a k like that.

== the_toll
@camera 1.3
> The last barge carries the toll house, and the toll house has a new keeper.
@light 0.6
@tansy does look_up
> It led the parade nine summers ago, in so many coats of lacquer that ladies did their hair in it.
@tansy does think
Tansy: Anything that I write near it is going to come out the wrong way round.
@tansy does akimbo
Tansy: Good. I have set type. Backwards is how I learned.

== what_the_effigy_said
@stop
@guest effigy
@camera 1.4
@tansy goes 140
@tansy faces right
@tansy does look_up
The Effigy: I got as far as the warm water. There were flying fish. I would have liked to see where they went.
@tansy rests
Tansy: Then why did you turn round?
@tansy does start
The Effigy: Why does yours swing when you write? We were asked, child. It was underlined.
* sorry | Say that you are sorry about the fish. -> sorry
* who | Ask who asked. -> who
-- sorry
~ gentle += 1
@tansy does droop
The Effigy: Nobody has said that. They were very good fish.
-> on
-- who
@tansy does think
The Effigy: It was not signed. The best ones never are.
-- on
@tansy rests
The Effigy: Try the mill. They keep a book of every sheet.

# ---------------------------------------------------------------- The Drying Lofts

== the_mill
@camera 1.3
> The mill has made the town's paper for two hundred years. It smells of wet rags and patience.
> A spare boat is tied up at the steps, with a very neat knot.
@tansy does point
Tansy: She was here. She has straightened the fire notice.
@tansy does look_up
> Overhead, something is going from lamp to lamp.

== the_ledger
@prop story_desk 284
@wait 80
@stop
@camera 1.6
@tansy goes 146
@tansy faces right
> The mill's ledger lies open on its desk. Somebody has been crying on it, tidily, in the margin.
* read | Read the page. -> read
* close | Close it. It is not yours. -> close
-- read
~ read = 1
@tansy does peer
> Twelve summers ago: one sheet, best white, for the sail of a boy's first boat. Paid by B. Orl.
> The boat's name is there, and the day that it went down to the sea. The column for its return is ruled and empty.
@tansy does droop
Tansy: She never said that she had a son. She said that she had a spare room.
-> end
-- close
~ gentle += 1
@tansy faces left
@tansy does droop
> Tansy closes it, but she has been trained to see lettering. She has seen a boy's name, and a boat's, and a gap.

== tea_on_the_stairs
@guest catfish
@prop story_tea 205
@camera 1.5
@tansy goes 135
@tansy faces right
@tansy does akimbo
Tansy: How did you get a kettle up here before me?
@tansy does sip
Old Catfish: I came by the back stairs. Nobody was fighting on those.
@tansy rests
[read = 1] Tansy: You knew about the boy.
[read = 0] Tansy: There was a boy, wasn't there? With a boat.
@tansy does droop
Old Catfish: The ferryman told me, while he was gluing my whiskers. It was a fine morning. She stood on the quay and did not wave, having a wet brush in her hand.
Old Catfish: That was the first summer that she asked to do the floats.

== blank_paper
@prop story_blanks 370
@wait 70
@stop
@camera 1.5
@tansy goes 120
@tansy faces right
@tansy does look_up
> In the top loft hang next year's floats, still flat. They have nothing written on them at all.
Tansy: They look so rested.
@tansy does think
> She has now seen inside thirty of the Guttered. It is the same two words in every one, in twelve years of the same hand.
* say | Say it out loud. -> say
* hush | Keep it to yourself a little longer. -> hush
-- say
~ admitted = 1
@tansy faces left
@tansy rests
Tansy: "Come back." She wrote it in all of them, and sent them out to sea, in case one of them met him.
@tansy does droop
Tansy: It was only ever meant as a message. But they do what is written.
-> end
-- hush
@tansy faces left
@tansy does shrug
Tansy: Lots of people do a k like that.
> The float, which has not been told to say anything, says nothing very tactfully.

== the_bell
@camera 1.4
@tansy does look_up
@light 0.7
> One lamp goes out, and then the next.
@light 0.35
> It was built to walk at the end of the parade and put the town to bed. It has been trying to ever since.
@tansy does wince
Tansy: I can't write what I can't see.
@tansy does point
Tansy: No. I can see the next letter. That is all that anybody ever writes.

== lamps_again
@stop
@light 0.4
@guest snuffer
@camera 1.2
@tansy goes 120
@tansy faces right
@tansy does look_up
The Snuffer: We came back as we were told, and nobody was waiting. So we thought that it must be the lights that she missed.
The Snuffer: We were going to bring her all of them.
* rest | Tell it that it has done enough. -> rest
* where | Ask where she is. -> where
-- rest
~ gentle += 1
@tansy goes 205
@tansy faces right
@tansy does wipe
The Snuffer: Have I? That has never been written anywhere.
-- where
@tansy rests
The Snuffer: She has gone on to the reeds, where we come in. She took the brush. The moths have her ink.
@guest leaves
@light 1

# ---------------------------------------------------------------- Reed Delta

== the_delta
@camera 1.3
> Above the mill the river loses its nerve and goes every way at once. The old floats know a channel to the sea.
> It is the hour before dawn, when everything is the colour of a wet slate.
@tansy does shake_hand
Tansy: My hand hurts, and I have used "and" four hundred times.
@tansy does peer
> There are footprints in the mud. They are small, and they go in a very straight line.

== the_wrecks
@stop
@prop story_turnip 250
@prop story_reed 226
@camera 1.5
@tansy goes 130
@tansy faces right
> Not all of them got as far as the town. Here is a carp, and half a dragon, and something that was probably a turnip.
@tansy does peer
> They are still trying. The turnip has been rowing against the same reed for six years.
* free | Stop and work it loose. -> free
* hurry | There is no time. -> hurry
-- free
~ gentle += 1
@tansy goes 188
@tansy faces right
@tansy does tug
@wait 110
@cue ink_spray
@tansy does start
@prop story_turnip -900
> It bobs for a moment, astonished. Then it sets off for the town, as it was told.
@tansy faces left
@tansy does shrug
Tansy: Well, that is one more for later.
-> end
-- hurry
@tansy does wince
Tansy: I will come back for you. No. Forget that I said that.

== the_last_kettle
@guest catfish
@prop story_tea 205
@camera 1.5
@tansy goes 135
@tansy faces right
@tansy does sip
Old Catfish: She is at the old tree. Been there all night, trying to write one word on a few hundred floats.
@tansy rests
Tansy: Which word?
Old Catfish: That is the trouble. She gets the brush wet and then she just stands.
@tansy does droop
[admitted = 1] Tansy: If she takes it back from them, she takes it back from him.
[admitted = 0] Tansy: It is her k. It has been her k all night. If she takes it back from them, she takes it back from him.
Old Catfish: I only do the tea.

== moths
@place 1090
@stop
@camera 1.6
@light 0.6
@prop story_root 214
@orl stands 210
@orl does sit
@tansy goes 120
@tansy faces right
> Mistress Orl is sitting on a root, with the brush across her knees. Over her, something is opening its wings.
@orl does sit_up
Mistress Orl: Tansy. Your descenders are a disgrace. I could hear them from here.
@tansy does droop
Tansy: You could have told me.
@orl does sit
@tansy does look_up
Mistress Orl: I have started it eleven times. That creature eats the middle out of every one, and I have been letting it.
@tansy does akimbo
Tansy: Then I shall do the middles.

== what_was_eaten
@stop
@place 1090
@guest moth_regent
@orl stands -190
@orl does look_up
@tansy does look_up
The Regent: I only ate the words that she did not mean. I have never been so full.
@guest leaves
@camera 1.7
@orl rests
@tansy goes -105
@tansy faces left
Mistress Orl: I knew by the third year. One washed up with weed on it, facing the town. I painted the next lot anyway.
@orl does droop
Mistress Orl: I thought that if it worked on paper...
@tansy does beam
Tansy: It is the best lettering that I have ever seen. It crossed an ocean twice.
@orl does offer
@tansy rests
Mistress Orl: It does not say what I should have said to him. And now they are all at the bar, and they will follow any float that knows the way.
@orl rests
@tansy faces right
@tansy does point
Tansy: I have one of those. Get me to the front.

== sunrise
@stop
@place 1113
@scenery sandbar
@light 0.3
@orl stands -196
@fleet gathers
@cue ink_gathering
@tansy does look_up
> The last of them draw back. There are hundreds, standing in the shallows, looking at the one float that still has room on it.
@camera 1.6
@tansy faces left
@tansy does offer
@orl does pockets
> Tansy holds out the brush. Mistress Orl looks at it, and puts her hands in her apron.
Mistress Orl: You do it. I shall check the spelling.
@tansy goes -62
@tansy does think
@camera 1.2
* onward | Go on, and see where the fish were going. -> onward
* rest | You can stop now. -> rest
[gentle >= 3] * thanks | You came. That was all that anyone asked. -> thanks
-- onward
@tansy paints onward
@wait 90
> She writes it large, with a long tail to the d. The float turns to the sea like a dog that has heard the gate.
@camera 1
@light 0.7
@fleet kindles
@fleet sails
@cue ink_kindling
@wait 120
> They go out after it with their cold lights turning gold, and not one of them looks round.
-> dawn
-- rest
@tansy paints rest
@wait 90
@fleet sleeps
@cue ink_lullaby
> She writes it small. The float sits down in the water, and its candle leans over and sleeps.
@camera 1
@light 0.7
@tansy does droop
> All across the delta the others do the same. By noon they will be pulp, and by spring, reeds.
-> dawn
-- thanks
@tansy paints thanks
@wait 90
> It is not an order at all. The float stands a while with nothing that it has to do.
@camera 1
@light 0.7
@fleet bows
@tansy does start
@wait 130
@fleet kindles
@cue ink_kindling
@wait 90
@fleet sails
> Then it bows, which nobody wrote, and walks out to sea, and the others go with it because they want to.
-- dawn
@cue siege_won
@light 1
@tansy goes -130
@tansy faces right
@orl goes -56
@orl faces right
@orl does lift_hand
@camera 1.25
> Mistress Orl lifts one hand. It has no brush in it. It takes her a moment to remember how, and then she waves.
@orl does wave
@tansy does wave
@wait 150
@orl faces left
@orl rests
@tansy rests
Mistress Orl: Your spacing was quite good.
@tansy does cheer
Tansy: Can I do the capitals next year?
@orl does beam
Mistress Orl: We shall see. Come and have a bun.
@camera 1
@orl leaves left
@tansy faces right
@tansy does wave
@wait 130
@tansy leaves left
@wait 150
