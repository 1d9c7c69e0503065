//! The AI as a teammate.

use std::collections::BTreeSet;

use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::setup::{BotKind, MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_state::fighter::{Act, Driver, Team};

use super::{ARENAS, begun, duel, round};
use crate::bout::{Bout, CONTENT};

fn procession(seed: u64) -> MatchSetup {
    MatchSetup { mode: Mode::Procession, opponent: None, ..duel("heron", "heron", seed) }
}

fn targets(bout: &Bout, team: Team) -> Vec<FighterId> {
    let side = bout.fight.fighters.iter().filter(|fighter| fighter.team == team);
    side.filter_map(|fighter| if let Driver::Ai(it) = &fighter.driver { it.target() } else { None }).collect()
}

#[test]
fn teammates_spread_over_their_foes() {
    // How many of the four foes a side is after, on average.
    let [spread, heedless] = [CONTENT.rivals.team.spread, 0.0].map(|spread| {
        let mut content = CONTENT.clone();
        content.rivals.team.spread = spread;
        let mut bout = begun(&content, &procession(3));
        (0..20).map(|_| BTreeSet::from_iter(targets(bout.wait(15), Team::Cold)).len()).sum::<usize>() as f32
            / 20.0
    });
    assert!(spread >= 2.5 && spread > heedless + 0.5, "{spread} against {heedless}");
}

#[test]
fn one_teammate_relights_a_fallen_player_while_the_others_fight_on() {
    let mut bout = begun(&CONTENT, &procession(3));
    // The foes stand idle, so that nothing but its own choices can keep it away.
    let foes = bout.fight.fighters.iter_mut().filter(|fighter| fighter.team == Team::Cold);
    foes.for_each(|foe| foe.driver = Driver::Player(3));
    let hero = &mut bout.fight.fighters[0];
    (hero.act, hero.health.now, hero.position.x) = (Act::Fallen { age: Ticks::ZERO }, 0.0, 250.0);
    let waited = bout.until(|bout| bout.hero().is_standing());
    let helpers = bout.find(|_, event| if let Event::Relight { by, .. } = event { Some(by) } else { None });
    assert!(waited < 400 && helpers.len() == 1, "{waited}");
    let is_near = |x: f32| (x - bout.hero().position.x).abs() < 200.0;
    assert_eq!(
        bout.fight.fighters[1..].iter().filter(|it| it.team == Team::Warm && is_near(it.position.x)).count(),
        1
    );
}

#[test]
fn a_procession_round_is_fought_out_before_the_candles_burn_down_in_every_arena() {
    for seed in 0..ARENAS.len() as u64 {
        let bout = round(BotKind::Hard, &procession(seed), CONTENT.modes.procession.length.0);
        assert_eq!(
            bout.count(|event| matches!(event, Event::RoundEnd { .. })),
            1,
            "{}",
            ARENAS[seed as usize]
        );
    }
}
