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
@camera 1.5
> Tansy has been the sign painter's apprentice for two years. She is allowed to do the commas.
> Tonight the old floats are back in the river, Mistress Orl's bed is empty, and the good brush is gone from its nail.
Tansy: You are the only float left in the yard. I don't suppose that you saw which way she went.
> The float says nothing. Tansy, who doodles when she is frightened, writes "cut" on its sleeve.
@perform wading_1
@wait 40
Tansy: Oh.
@camera 1
@walk
> A float does what is written on it. Type the word over a foe to strike it, and the blue word to guard.

== first_words
Tansy: Does everyone know about this? Is this why she goes on so about spelling?
> Every float in Tallow Reach has a line painted inside its ribs before it is sent to sea. Apprentices are sent out for buns.
> There is dye left in the pot. Type the violet word to fill the meter, and the one above it to let fly.
> The wax and the umbrella are in her apron. She can write those at any time.

== the_tea_boat
@wait 60
@guest catfish
@camera 1.3
Old Catfish: Ferry is off. Tea is on.
Tansy: Have you seen my mistress? Small, cross, ink to the elbow.
Old Catfish: Went upriver at dusk, in my spare boat. Said that she had a correction to make.
Tansy: She has never made a correction in her life.
Old Catfish: Then she will be out of practice. Sit. You learn more from a fight once you have stopped having it.

== old_lettering
@wait 90
@guest tatter
@camera 1.4
> One of the Guttered climbs out and only stands there, dripping. It was a frog once.
A Tatter: Back. Back. Back.
Tansy: There is writing inside it. The river has had most of the words.
* dry | Blot it dry, and try to read it. -> dry
* push | Push it off the bridge. -> push
-- dry
~ gentle += 1
> It holds still for her, like a child having its face wiped. She can make out one word: "back".
-> on
-- push
@perform wading_heavy
@wait 30
> As it tips over the rail she sees one word through the paper: "back".
-- on
@guest leaves
Tansy: That is a lovely k. I know somebody who does a k like that.

== the_toll
> The last barge carries the toll house, and the toll house has a new keeper.
@light 0.6
> It led the parade nine summers ago, in so many coats of lacquer that ladies did their hair in it.
Tansy: Anything that I write near it is going to come out the wrong way round.
Tansy: Good. I have set type. Backwards is how I learned.

== what_the_effigy_said
@stop
@guest effigy
@camera 1.3
The Effigy: I got as far as the warm water. There were flying fish. I would have liked to see where they went.
Tansy: Then why did you turn round?
The Effigy: Why does yours swing when you write? We were asked, child. It was underlined.
* sorry | Say that you are sorry about the fish. -> sorry
* who | Ask who asked. -> who
-- sorry
~ gentle += 1
The Effigy: Nobody has said that. They were very good fish.
-> on
-- who
The Effigy: It was not signed. The best ones never are.
-- on
The Effigy: Try the mill. They keep a book of every sheet.

# ---------------------------------------------------------------- The Drying Lofts

== the_mill
> The mill has made the town's paper for two hundred years. It smells of wet rags and patience.
> A spare boat is tied up at the steps, with a very neat knot.
Tansy: She was here. She has straightened the fire notice.
> Overhead, something is going from lamp to lamp.

== the_ledger
@wait 80
@stop
@camera 1.4
> The mill's ledger lies open on its desk. Somebody has been crying on it, tidily, in the margin.
* read | Read the page. -> read
* close | Close it. It is not yours. -> close
-- read
~ read = 1
> Twelve summers ago: one sheet, best white, for the sail of a boy's first boat. Paid by B. Orl.
> The boat's name is there, and the day that it went down to the sea. The column for its return is ruled and empty.
Tansy: She never said that she had a son. She said that she had a spare room.
-> end
-- close
~ gentle += 1
> Tansy closes it, but she has been trained to see lettering. She has seen a boy's name, and a boat's, and a gap.

== tea_on_the_stairs
@guest catfish
@camera 1.3
Tansy: How did you get a kettle up here before me?
Old Catfish: I came by the back stairs. Nobody was fighting on those.
[read = 1] Tansy: You knew about the boy.
[read = 0] Tansy: There was a boy, wasn't there? With a boat.
Old Catfish: The ferryman told me, while he was gluing my whiskers. It was a fine morning. She stood on the quay and did not wave, having a wet brush in her hand.
Old Catfish: That was the first summer that she asked to do the floats.

== blank_paper
@wait 70
@stop
> In the top loft hang next year's floats, still flat. They have nothing written on them at all.
Tansy: They look so rested.
> She has now seen inside thirty of the Guttered. It is the same two words in every one, in twelve years of the same hand.
* say | Say it out loud. -> say
* hush | Keep it to yourself a little longer. -> hush
-- say
~ admitted = 1
Tansy: "Come back." She wrote it in all of them, and sent them out to sea, in case one of them met him.
Tansy: It was only ever meant as a message. But they do what is written.
-> end
-- hush
Tansy: Lots of people do a k like that.
> The float, which has not been told to say anything, says nothing very tactfully.

== the_bell
@light 0.7
> One lamp goes out, and then the next.
@light 0.35
> It was built to walk at the end of the parade and put the town to bed. It has been trying to ever since.
Tansy: I can't write what I can't see.
Tansy: No. I can see the next letter. That is all that anybody ever writes.

== lamps_again
@stop
@light 0.4
@guest snuffer
The Snuffer: We came back as we were told, and nobody was waiting. So we thought that it must be the lights that she missed.
The Snuffer: We were going to bring her all of them.
* rest | Tell it that it has done enough. -> rest
* where | Ask where she is. -> where
-- rest
~ gentle += 1
The Snuffer: Have I? That has never been written anywhere.
-- where
The Snuffer: She has gone on to the reeds, where we come in. She took the brush. The moths have her ink.
@guest leaves
@light 1

# ---------------------------------------------------------------- Reed Delta

== the_delta
> Above the mill the river loses its nerve and goes every way at once. The old floats know a channel to the sea.
> It is the hour before dawn, when everything is the colour of a wet slate.
Tansy: My hand hurts, and I have used "and" four hundred times.
> There are footprints in the mud. They are small, and they go in a very straight line.

== the_wrecks
> Not all of them got as far as the town. Here is a carp, and half a dragon, and something that was probably a turnip.
> They are still trying. The turnip has been rowing against the same reed for six years.
* free | Stop and work it loose. -> free
* hurry | There is no time. -> hurry
-- free
~ gentle += 1
@perform wading_1
> It bobs for a moment, astonished. Then it sets off for the town, as it was told.
Tansy: Well, that is one more for later.
-> end
-- hurry
Tansy: I will come back for you. No. Forget that I said that.

== the_last_kettle
@guest catfish
@camera 1.3
Old Catfish: She is at the old tree. Been there all night, trying to write one word on a few hundred floats.
Tansy: Which word?
Old Catfish: That is the trouble. She gets the brush wet and then she just stands.
[admitted = 1] Tansy: If she takes it back from them, she takes it back from him.
[admitted = 0] Tansy: It is her k. It has been her k all night. If she takes it back from them, she takes it back from him.
Old Catfish: I only do the tea.

== moths
@light 0.6
> Mistress Orl is sitting on a root, with the brush across her knees. Over her, something is opening its wings.
Mistress Orl: Tansy. Your descenders are a disgrace. I could hear them from here.
Tansy: You could have told me.
Mistress Orl: I have started it eleven times. That creature eats the middle out of every one, and I have been letting it.
Tansy: Then I shall do the middles.

== what_was_eaten
@stop
@guest moth_regent
The Regent: I only ate the words that she did not mean. I have never been so full.
@guest leaves
@camera 1.4
Mistress Orl: I knew by the third year. One washed up with weed on it, facing the town. I painted the next lot anyway.
Mistress Orl: I thought that if it worked on paper...
Tansy: It is the best lettering that I have ever seen. It crossed an ocean twice.
Mistress Orl: It does not say what I should have said to him. And now they are all at the bar, and they will follow any float that knows the way.
Tansy: I have one of those. Get me to the front.

== sunrise
@stop
@camera 1.5
> The last of them draw back. There are hundreds, standing in the shallows, looking at the one float that still has room on it.
> Tansy holds out the brush. Mistress Orl looks at it, and puts her hands in her apron.
Mistress Orl: You do it. I shall check the spelling.
* onward | Go on, and see where the fish were going. -> onward
* rest | You can stop now. -> rest
[gentle >= 3] * thanks | You came. That was all that anyone asked. -> thanks
-- onward
> She writes it large, with a long tail to the d. The float turns to the sea like a dog that has heard the gate.
> They go out after it with their cold lights turning gold, and not one of them looks round.
-> dawn
-- rest
> She writes it small. The float sits down in the water, and its candle leans over and sleeps.
> All across the delta the others do the same. By noon they will be pulp, and by spring, reeds.
-> dawn
-- thanks
> It is not an order at all. The float stands a while with nothing that it has to do.
> Then it bows, which nobody wrote, and walks out to sea, and the others go with it because they want to.
-- dawn
@cue siege_won
@camera 1
@walk
> Mistress Orl lifts one hand. It has no brush in it. It takes her a moment to remember how, and then she waves.
Mistress Orl: Your spacing was quite good.
Tansy: Can I do the capitals next year?
Mistress Orl: We shall see. Come and have a bun.
