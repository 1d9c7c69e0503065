//! The kinds of fight, and the perils.

use paperwick_api::event::Role;
use paperwick_content::schema::Like;
use paperwick_query::open;

use super::*;
use crate::bout::bot;

fn untouchable(kind: &str) -> Bout<'static> {
    in_a_fight(&MatchSetup { invincible: true, ..a_night(1) }, kind)
}

fn fought(seed: u64, kind: &str, by: BotKind) -> Bout<'static> {
    let (mut bout, mut bot) = (untouchable(kind), bot(by, seed));
    while bout.stop() == Stop::Fight && bout.fight.tick.0 < 10_000 {
        bout.let_play(&mut bot);
    }
    bout
}

#[test]
fn the_expert_wins_every_kind_of_fight_with_its_prize_and_the_deck_is_then_cleared() {
    let kinds = Vec::from_iter(SHIPPED.games.entries().iter().filter(|it| it.value.like == Like::Night));
    assert!(kinds.len() >= 6);
    for kind in kinds {
        // Against the clock it does not always.
        let mut tries = (1..=3).map(|seed| fought(seed, &kind.name, BotKind::Expert));
        let won =
            tries.find(|it| (it.stop(), it.night().voyage.channel.prize) == (Stop::Won, Some(Prize::Line)));
        let mut bout = won.unwrap_or_else(|| panic!("{} is never won", kind.name));
        assert!(matches!(bout.cards()[0], Card::Line(_)));
        assert_eq!((bout.fight.fighters.len(), bout.fight.hazards.len()), (1, 0), "{}", kind.name);
    }
}

#[test]
fn the_lamp_catches_only_while_a_player_is_in_its_light() {
    let mut bout = untouchable("keep_the_lamp");
    for _ in 0..3000 {
        bout.fight.fighters[0].position.x = 100.0;
        bout.wait(1);
    }
    assert_eq!((bout.stop(), bout.hero().marks.variables.is_empty()), (Stop::Fight, true));
    let most = paperwick_query::modes::order(&bout.fight, &SHIPPED).at_once as usize;
    assert_eq!(bout.fight.fighters.len(), 1 + most, "they keep coming, but no more than there is room for");
}

#[test]
fn an_errand_that_is_not_done_in_time_ends_with_no_prize() {
    for kind in ["burning_barge", "wick_thief"] {
        let mut bout = fought(1, kind, BotKind::Idle);
        assert_eq!((bout.stop(), bout.night().voyage.channel.prize), (Stop::Won, None), "{kind}");
        assert!(matches!(bout.cards()[0], Card::Channel(_)), "{kind}");
    }
}

#[test]
fn a_rival_is_cold_lit_a_friend_is_not_and_an_ambush_is_dark() {
    for (kind, team) in [("cold_friend", Team::Cold), ("friend_in_need", Team::Warm)] {
        let mut bout = untouchable(kind);
        bout.wait(2);
        let other = bout.enemy(1);
        assert_eq!((other.role, other.team, other.cold_lit), (Role::Player, team, team == Team::Cold));
        assert_ne!(other.kind, bout.fight.hero().kind);
    }
    assert_eq!(["ambush", "rabble"].map(|kind| untouchable(kind).wait(400).fight.gloom), [1.0, 0.0]);
}

#[test]
fn each_stretch_has_two_perils_that_hurt_both_sides_and_are_there_only_for_their_fight() {
    for (stretch, reach) in river().stretches.iter().enumerate() {
        assert!(reach.perils.len() >= 2);
        for (number, peril) in reach.perils.iter().enumerate() {
            let mut bout = from(&MatchSetup { invincible: true, ..a_night(1) }, |voyage| {
                (voyage.leg, voyage.stop) = (7 * stretch as u32, Stop::Fight);
                voyage.channel =
                    Channel { fight: Some(name("rabble")), peril: Some(number as u8), ..Channel::default() };
            });
            bout.fight.waves.stage = paperwick_state::fight::WaveStage::Staged;
            let mut bout = bout.against("tatter", 100.0);
            let (width, ground) = (SHIPPED.arenas[reach.arena].width, SHIPPED.arenas[reach.arena].ground);
            let spots = peril.hazards.iter().map(|it| it.at.x).chain([width / 2.0]);
            for x in spots.take(2) {
                for _ in 0..1200 {
                    for fighter in bout.fight.fighters.iter_mut().filter(|it| it.is_grounded()) {
                        (fighter.position, fighter.health.now) =
                            (paperwick_api::vec2(x, ground), fighter.health.most);
                    }
                    bout.wait(1);
                }
            }
            assert!(!bout.damage_to(0).is_empty() && !bout.damage_to(1).is_empty(), "{}", peril.title);
            assert_eq!(open::hazards(&bout.be_spared().fight, &SHIPPED).count(), 0);
        }
    }
}
