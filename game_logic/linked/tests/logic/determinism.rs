//! The same inputs give the same fight, through snapshots and through edits to what is only seen.

use paperwick_api::event::Checksum;
use paperwick_api::id::KindId;
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::setup::{BotKind, MatchSetup, Start};
use paperwick_session::Session;
use paperwick_state::vfx::Vfx;

use crate::bout::{CONTENT, load};
use crate::shipped::SHIPPED_FILES;

fn playing(seed: u64, wave: u32) -> Session {
    let mut session = paperwick_linked::session(CONTENT.clone());
    let setup =
        MatchSetup { seed, wave, bot: Some(BotKind::Expert), invincible: true, ..MatchSetup::default() };
    session.start(&Start { setup: Some(setup), ..Start::default() }).unwrap();
    session
}

fn checksums(session: &mut Session, ticks: u32) -> Vec<Checksum> {
    let step = |_| {
        session.step(&Input::default(), &mut Output::default());
        session.checksum().unwrap()
    };
    (0..ticks).map(step).collect()
}

#[test]
fn a_seed_always_gives_the_same_fight_and_another_seed_another() {
    let [first, again, other] = [7, 7, 8].map(|seed| checksums(&mut playing(seed, 1), 400));
    assert_eq!(first, again);
    assert_ne!(first.last(), other.last());
}

#[test]
fn a_boss_wave_saved_and_restored_again_and_again_has_the_same_checksum_on_every_tick() {
    let (mut straight, mut interrupted) = (playing(3, 9), playing(3, 9));
    while straight.state.run.as_ref().unwrap().fight.waves.wave == 9 {
        let saved = interrupted.save();
        checksums(&mut interrupted, 3);
        interrupted.restore(&saved).unwrap();
        assert_eq!(checksums(&mut interrupted, 37), checksums(&mut straight, 37));
    }
    assert!(interrupted.state == straight.state);
}

#[test]
fn what_is_only_seen_never_affects_the_fight() {
    let (mut usual, mut plain) = (playing(5, 4), playing(5, 4));
    (plain.state.profile.settings.gore, plain.state.profile.settings.screen_shake) = (false, false);
    for _ in 0..20 {
        let run = plain.state.run.as_mut().unwrap();
        (run.vfx, run.animations) = (Vfx::default(), Default::default());
        assert_eq!(checksums(&mut plain, 40), checksums(&mut usual, 40));
    }
}

#[test]
fn an_edit_to_health_reaches_those_already_fighting() {
    let mut session = playing(1, 1);
    checksums(&mut session, 60);
    let enemy = session.state.run.as_ref().unwrap().fight.fighters[1].clone();
    session.content.kinds[enemy.kind].health *= 2.0;
    session.restore(&session.save()).unwrap();
    assert_eq!(session.state.run.unwrap().fight.fighters[1].health.now, enemy.health.now * 2.0);
}

#[test]
fn a_fight_goes_on_when_a_kind_and_its_moves_are_renamed_under_it() {
    let mut renamed = SHIPPED_FILES.clone();
    for file in &mut renamed {
        file.path = file.path.replace("tatter", "ragbag");
        file.bytes = String::from_utf8_lossy(&file.bytes).replace("tatter", "ragbag").into();
    }
    let renamed = load(&renamed);
    let mut before = playing(2, 10);
    for _ in 0..6 {
        checksums(&mut before, 170);
        let mut after = paperwick_linked::session(renamed.clone());
        after.restore(&before.save()).unwrap();
        for _ in 0..30 {
            checksums(&mut after, 1);
            after.view(&Default::default(), &mut Default::default());
        }
        assert!(
            after
                .state
                .run
                .unwrap()
                .fight
                .fighters
                .iter()
                .all(|fighter| fighter.kind != KindId::named("tatter"))
        );
    }
}

#[test]
fn a_state_with_a_field_missing_and_a_field_unknown_still_loads() {
    let mut session = playing(1, 1);
    checksums(&mut session, 100);
    let saved = String::from_utf8(session.save()).unwrap();
    assert!(saved.contains("\"hits_in_a_row\""));
    session.restore(saved.replace("\"hits_in_a_row\"", "\"since_removed\"").as_bytes()).unwrap();
    assert_eq!(session.state.run.as_ref().unwrap().fight.tick.0, 100);
    assert!(session.restore(saved.replace("\"fighters\":[", "\"fighters\":[7,").as_bytes()).is_err());
}
