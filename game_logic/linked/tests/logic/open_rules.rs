//! The example mods as the AI plays them, and rules that nobody would write.

use std::path::Path;

use paperwick_api::event::Event;
use paperwick_api::input::MatchInput;
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup, Mode};
use paperwick_api::source::SourceFile;
use paperwick_content::{Content, memo};
use paperwick_mods::Mod;
use paperwick_query::report::Report;
use paperwick_state::fight::Fight;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::bout::{self, Bout, files_in, load, name, played};

fn with_example(example: &str) -> Content {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(example);
    load(&paperwick_mods::lay(&files_in("content/data"), &[Mod::read(&path).unwrap()], &[]).unwrap().0)
}

fn duel(fighter: &str, opponent: &str, seed: u64) -> MatchSetup {
    let (fighter, opponent) = (name(fighter), Some(name(opponent)));
    MatchSetup {
        mode: Mode::Duel,
        difficulty: Difficulty::Hard,
        fighter,
        opponent,
        seed,
        ..MatchSetup::default()
    }
}

#[test]
fn the_ai_plays_snail_by_her_hints_and_both_wins_and_loses() {
    let content = with_example("snail");
    let vigil = |seed| MatchSetup { fighter: name("snail"), wave: 4, seed, ..MatchSetup::default() };
    let vigils = Vec::from_iter((1..=3).map(|seed| played(&content, BotKind::Hard, &vigil(seed), 6000)));
    for host in ["snail_withdraw", "snail_gong", "gliding", "silver"] {
        assert!(vigils.iter().all(|bout| bout.firings(host, 1) > 0), "{host}");
    }
    let winner = |seed| {
        let bout = played(&content, BotKind::Hard, &duel("snail", "catfish", seed), 30_000);
        bout.find(|_, event| if let Event::End { winner, .. } = event { winner } else { None })
    };
    let winners = Vec::from_iter((1..=8).flat_map(winner));
    assert!(winners.contains(&0) && winners.contains(&1), "{winners:?}");
}

#[test]
fn the_ai_defends_from_a_blow_that_only_a_rule_strikes() {
    let mut files = files_in("content/data");
    set(&mut files, "moves/heron.ron", &["wading_heavy", "hit"], "None");
    set(
        &mut files,
        "moves/heron.ron",
        &["wading_heavy", "rules"],
        &format!("[(on: Active, do: [Strike(FoesOnScreen, {BLOW})])]"),
    );
    let content = load(&files);
    let mut bout =
        Bout::with_waves(&content, &MatchSetup { invincible: true, ..duel("heron", "catfish", 1) });
    (0..60).for_each(|_| _ = bout.wait(60).tap(paperwick_api::input::Action::Heavy));
    let parried =
        bout.count(|event| matches!(event, Event::Parry { source, .. } if source.as_str() == "wading_heavy"));
    assert!(parried * 4 >= bout.firings("wading_heavy", 1) && parried > 3, "{parried}");
}

#[test]
fn the_kettles_scald_both_sides_and_credit_nobody() {
    let content = with_example("kettle_quay");
    let mut bout = Bout::with_waves(&content, &MatchSetup { arena: name("quay"), ..MatchSetup::default() })
        .at(710.0, 570.0);
    bout.fight.waves.stage = paperwick_state::fight::WaveStage::Staged;
    let mut bout = bout.against("tatter", 780.0);
    bout.wait(400);
    assert_eq!((bout.damage_to(0), bout.damage_to(1)), (vec![16.0], vec![16.0]));
    assert_eq!((bout.fight.score, bout.fight.tally.hurts.len()), (0, 0));
}

#[test]
fn the_ai_mostly_gets_out_of_a_kettles_way() {
    let content = with_example("kettle_quay");
    let is_scalded = |&seed: &u64| {
        let setup = MatchSetup { arena: name("quay"), seed, ..MatchSetup::default() };
        let (mut bout, mut bot) =
            (Bout::with_waves(&content, &setup).at(710.0, 570.0), bout::bot(BotKind::Hard, seed));
        bout.fight.waves.stage = paperwick_state::fight::WaveStage::Staged;
        // It is held there until the kettle has begun to rattle.
        bout.wait(310 - content.arenas[bout.fight.arena].hazards[0].ahead.0);
        (0..70).for_each(|_| _ = bout.let_play(&mut bot));
        !bout.damage_to(0).is_empty()
    };
    assert!((1..=10).filter(is_scalded).count() <= 4);
}

#[test]
fn the_one_firecracker_goes_from_hand_to_hand_and_bursts() {
    let content = with_example("hot_wick");
    let setup = MatchSetup { mode: Mode::Procession, game: Some(name("hot_wick")), ..MatchSetup::default() };
    let cracker = paperwick_api::id::StatusId::named("cracker");
    let (mut bout, mut bot) = (Bout::with_waves(&content, &setup), bout::bot(BotKind::Hard, 1));
    while !bout.fight.over {
        bout.let_play(&mut bot);
        assert!(
            bout.fight.fighters.iter().filter(|it| it.marks.status(cracker).is_some()).count() <= 1,
            "{:?}",
            bout.fight.tick
        );
    }
    assert!(bout.firings("cracker", 3) > 5 && bout.firings("cracker", 4) >= 6);
    assert_eq!(bout.count(|event| matches!(event, Event::Fall { .. })), 0);
}

#[test]
fn snail_can_pass_first_light_with_her_own_art() {
    let setup = MatchSetup { mode: Mode::Tutorial, fighter: name("snail"), ..MatchSetup::default() };
    assert!(played(&with_example("snail"), BotKind::Expert, &setup, 40_000).fight.over);
}

fn for_everyone(rules: &str) -> Content {
    content_with([format!("[{rules}]"), "[]".into(), "[]".into(), "[]".into(), "[]".into()])
}

#[test]
fn no_healing_keeps_a_duel_from_ending_and_no_harm_fells_a_rounds_winner() {
    let healing = for_everyone("(on: Every(1), do: [Heal(Self, 1000)])");
    assert!(played(&healing, BotKind::Hard, &duel("heron", "minnow", 1), 80_000).fight.over);
    let poison = for_everyone(r#"(on: Every(10), do: [Sap(Self, "20 + 10 * self.id", "soak")])"#);
    let bout = played(&poison, BotKind::Idle, &duel("heron", "heron", 1), 80_000);
    assert_eq!(
        bout.count(|event| matches!(event, Event::Fall { .. })),
        bout.count(|event| matches!(event, Event::RoundEnd { winner: Some(_), .. }))
    );
}

#[test]
fn every_kind_of_blow_asks_the_rules_first_and_an_enemy_starts_once_it_has_arrived() {
    let content = for_everyone(
        r#"(on: BeforeHurt, if: "not self.player", do: [Cancel]), (on: Start, if: "not self.player", do: [Sap(Self, 1, "soak")])"#,
    );
    let mut bout = Bout::with_waves(&content, &MatchSetup { invincible: true, ..MatchSetup::default() });
    bout.wait(300).fight.fighters[0].flow.level = 100.0;
    bout.input.players[0].press(paperwick_api::input::Action::Crease);
    bout.until(|bout| !bout.fight.hazards.is_empty());
    assert_eq!(bout.wait(200).damage_to(1), [1.0]);
}

const BLOW: &str =
    r#"(damage: 3, posture: 9, knockback: (300, -200), stun: 9, style: Cut, cue: "hit_light")"#;
const OWN_TRIGGERS: &str = "Start Every(1) Every(7) Tick(3) Touch";
const FIGHTERS_TRIGGERS: &str = "Press(attack) BeforeHit BeforeHurt Hit Hurt Parry Parried Block Blocked Dodge Land Kill Fall Reach Reached Active BeforeBlows AfterBlows Rank Stunned(Hurt) Release(attack) Mechanic";
const EFFECTS: &str = r#"Strike(T,BLOW,(damage:2,sure:true)) Strike(T,BLOW,(as:Art,once:true)) PutOut(T,BLOW) Health(T,A) Stop(T) Forget(T)
    Stun(T,Bound,A) Stun(T,Broken,A) Prolong(T,A) SpeedX(T,A) SpeedY(T,A) Leap(T,A) Lock(T,A) Stance(T,A) Link(T) Cool(T,crease) Throw
    ShootAimed("rocket") Dispel("pit") Place("crease",(0,0)) Relight(Players) Wave(2) EndRound(0) For(T,[Begin(Other,"magpie_pull")])
    Sap(T,A,"soak") Heal(T,A) Posture(T,A) Flow(T,A) Apply(T,"mark") Apply(T,"mark")
    Remove(T,"mark") Set(T,"count",A) Add(T,"count",A) Begin(T,"wading_1") Begin(T,"plunge") Push(T,(9000,-9000))
    Bring(T,(-5000,5000)) Swap(T) Ready(T,crease) Shoot("rocket",(0,-60)) Place("pit",(50,0))
    Summon("tatter",(90,0),"mark") HitStop(2) Cue("hit_light") End"#;

/// Well formed for a fighter's, a move's or a status's list if `is_a_fighters`, and else for a thing's.
fn rules(is_a_fighters: bool, can_end: bool) -> impl Strategy<Value = String> {
    let words = |text: &'static str| text.split_whitespace();
    let triggers = Vec::from_iter(
        words(OWN_TRIGGERS)
            .chain(words(FIGHTERS_TRIGGERS).filter(|_| is_a_fighters))
            .chain(can_end.then_some("End")),
    );
    let effects = Vec::from_iter(words(EFFECTS).filter(|&effect| can_end || effect != "End"));
    let targets =
        Vec::from_iter(words("Self Other NearestFoe FoesWithin(400) FriendsWithin(400) FoesOnScreen"));
    let amounts =
        Vec::from_iter(words(r#"2 -7 1000000 "self.count*self.count" "self.x/(age%2)" "-self.health""#));
    let effect = (select(effects), select(targets), select(amounts));
    let rule = (
        select(triggers),
        select(&["true", "age % 3 == 0", "not self.has(mark)"][..]),
        prop::collection::vec(effect, 1..4),
    );
    let written = rule.prop_map(|(on, condition, effects)| {
        let has_other = on == "Touch"
            || FIGHTERS_TRIGGERS.contains(on)
                && FIGHTERS_TRIGGERS.find(on) < FIGHTERS_TRIGGERS.find("Active")
                && !["Press(attack)", "Land"].contains(&on);
        let effects = effects.into_iter().map(|(effect, target, amount)| {
            let target = if target == "Other" && !has_other { "Self" } else { target };
            effect
                .replace("(T", &format!("({target}"))
                .replace(",A", &format!(",{amount}"))
                .replace("BLOW", BLOW)
        });
        let change = if on.starts_with("BeforeH") || on.starts_with("Reach") {
            r#"Damage("damage * 2 - 9"), "#
        } else {
            ""
        };
        format!(
            r#"(on: {on}, if: "{condition}", chance: 0.8, do: [{change}{}])"#,
            Vec::from_iter(effects).join(", ")
        )
    });
    prop::collection::vec(written, 0..4).prop_map(|rules| format!("[{}]", rules.join(", ")))
}

pub fn set(files: &mut [SourceFile], path: &str, keys: &[&str], value: &str) {
    let file = files.iter_mut().find(|file| file.path == path).unwrap();
    let mut document = paperwick_ron::Document::parse(&file.bytes).unwrap();
    document.set(keys, value).unwrap();
    file.bytes = document.to_bytes();
}

fn content_with([everyone, of_move, status, shot, hazard]: [String; 5]) -> Content {
    let mut files = files_in("content/data");
    for (path, keys, rules) in [
        ("rules.ron", &["everyone"][..], everyone),
        ("moves/heron.ron", &["wading_1", "rules"], of_move),
        ("projectiles/rockets.ron", &["rocket", "rules"], shot),
    ] {
        set(&mut files, path, keys, &rules);
    }
    files.extend(
        [
            ("statuses", format!(r#"{{"mark": (title: "", lasts: 40, stacks: 99, speed: 10, deals: 10, takes: 0.5, rules: {status})}}"#)),
            ("hazards", format!(r#"{{"pit": (area: (x: -50, y: -50, width: 100, height: 50), lasts: 50, rules: {hazard})}}"#)),
            ("variables", r#"{"count": (most: 1000000)}"#.into()),
        ]
        .map(|(folder, text)| SourceFile { path: format!("{folder}/any.ron"), bytes: text.into_bytes() }),
    );
    load(&files)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(14), max_shrink_iters: 30, ..ProptestConfig::default() })]

    #[test]
    fn any_rules_play_on_with_usable_numbers_the_same_from_a_snapshot_and_allocate_nothing(
        lists in [rules(true, false).boxed(), rules(true, true).boxed(), rules(true, true).boxed(), rules(false, true).boxed(), rules(false, true).boxed()],
        fighter in select(&["heron", "magpie", "cricket", "catfish"][..]),
        mode in select(&[Mode::Vigil, Mode::Duel, Mode::Procession, Mode::Practice][..]),
    ) {
        let _parsed = PARSED.clone();
        let content = content_with(lists);
        let setup = MatchSetup { mode, fighter: name(fighter), wave: 5, invincible: mode == Mode::Vigil, ..MatchSetup::default() };
        let (mut fight, mut bot) = (bout::begin(&setup, &content).unwrap(), bout::bot(BotKind::Hard, 1));
        let (mut report, mut bytes) = (Report::default(), Vec::new());
        for tick in 0..300 {
            let mut input = MatchInput { invincible: setup.invincible, ..MatchInput::default() };
            input.players[0] = bout::presses(&mut bot, &fight, &content);
            let before = (tick % 30 == 29).then(|| fight.clone());
            report.clear();
            bout::step(&mut fight, &content, &input, &mut report);
            prop_assert!(fight.encode(&mut bytes), "a number is not finite on tick {tick}");
            let Some(before) = before else { continue };
            let mut twin: Fight = serde_json::from_str(&serde_json::to_string(&before).unwrap()).unwrap();
            bout::step(&mut twin, &content, &input, &mut Report::default());
            prop_assert_eq!(twin.checksum(), fight.checksum());
            // Its buffers have now grown to what this tick needs.
            twin.clone_from(&before);
            report.clear();
            let counted = allocation_counter::measure(|| bout::step(&mut twin, &content, &input, &mut report));
            prop_assert_eq!(counted.count_total, 0, "tick {}", tick);
        }
    }
}

static PARSED: std::sync::LazyLock<std::sync::Arc<memo::Memo>> = std::sync::LazyLock::new(memo::keep);
