//! Mechanics that are written in RON alone.

mod games;
mod moves;

use std::sync::{Arc, LazyLock};

use paperwick_api::event::Event;
use paperwick_api::id::{StatusId, VariableId};
use paperwick_api::input::Action;
use paperwick_api::source::SourceFile;
use paperwick_content::memo::Memo;
use paperwick_content::{Content, memo};
use paperwick_state::fighter::Team;

use super::DEEPEST;
use crate::bout::{Bout, files_in, released_files};

static FILES: LazyLock<(Arc<Memo>, Vec<SourceFile>)> =
    LazyLock::new(|| (memo::keep(), [released_files(), files_in("tests/fixtures")].concat()));
const BLOW: &str = r#"(damage: 5, posture: 0, knockback: (0, 0), stun: 5, style: Cut, cue: "hit_light")"#;

/// The fencer has `own` rules, and on Crease's button a trick of 4, 30 and 4 ticks that has `trick` rules.
fn try_content(own: &str, trick: &str, more: &[(&str, &str)]) -> Result<Content, String> {
    try_edited(own, trick, more, &[])
}

/// Each edit is a file, a text in it, and what takes that text's place.
fn try_edited(
    own: &str,
    trick: &str,
    more: &[(&str, &str)],
    edits: &[(&str, &str, &str)],
) -> Result<Content, String> {
    let mut files = FILES.1.clone();
    for (path, old, new) in edits {
        let bytes = &mut files.iter_mut().find(|file| file.path == *path).unwrap().bytes;
        let text = String::from_utf8_lossy(bytes).into_owned();
        assert!(text.contains(old), "{path} has no {old}");
        *bytes = text.replacen(old, &new.replace("BLOW", BLOW), 1).into_bytes();
    }
    let fencer = &mut files.iter_mut().find(|file| file.path == "fighters/fencer.ron").unwrap().bytes;
    let ability = r#"(button: crease, title: "Trick", perform: "trick", cooldown: 100)"#;
    let text = String::from_utf8_lossy(fencer).replacen(
        "looks:",
        &format!("abilities: [{ability}], rules: [{own}], looks:"),
        1,
    );
    *fencer = text.replace("BLOW", BLOW).into_bytes();
    let trick = format!(
        r#"{{"trick": (clip: "wading_1", windup: 4, active: 30, recovery: 4, rules: [{}{trick}])}}"#,
        '\n'
    );
    for (folder, text) in more.iter().chain(&[("moves", trick.as_str())]) {
        files.push(SourceFile {
            path: format!("{folder}/test.ron"),
            bytes: text.replace("BLOW", BLOW).into_bytes(),
        });
    }
    // A projectile needs something to be seen as.
    if more.iter().any(|(folder, _)| *folder == "projectiles") {
        let props = &mut files.iter_mut().find(|file| file.path == "show/props.ron").unwrap().bytes;
        let seen = r#"projectiles: {"thrown": (parts: [(shape: "jag")], light: ("light", 100, 0.5)),"#;
        *props = String::from_utf8_lossy(props).replacen("projectiles: {", seen, 1).into_bytes();
    }
    Content::load(&files, &|_| {}).map_err(|problems| problems[0].to_string())
}

fn content(own: &str, trick: &str, more: &[(&str, &str)]) -> Content {
    try_content(own, trick, more).unwrap()
}

fn fencer(content: &Content) -> Bout<'_> {
    Bout::staged(content, "fencer")
}

#[test]
fn a_burn_spreads_to_a_friend_that_touches_and_burns_out() {
    let burn = r#"{"burning": (title: "Burning", lasts: 90, rules: [
        (on: Every(30), do: [Sap(Self, 4, "hit_fire")]),
        (on: Touch, if: "other.side == self.side and not other.has(burning)", do: [Apply(Other, "burning")]),
    ])}"#;
    let content = content("", r#"(on: Active, do: [Apply(NearestFoe, "burning")])"#, &[("statuses", burn)]);
    let mut bout = fencer(&content).against("dummy", 300.0).against("dummy", 348.0).against("dummy", 600.0);
    bout.tap(Action::Crease).wait(300);
    assert_eq!([1, 2, 3, 0].map(|id| bout.damage_to(id)), [vec![4.0; 3], vec![4.0; 3], vec![], vec![]]);
    assert_eq!(bout.count(|event| matches!(event, Event::Damage { from, .. } if from.0 == 0)), 6);
    assert!(bout.enemy(1).marks.statuses.is_empty());
}

#[test]
fn a_counter_ripostes_only_when_it_is_struck() {
    let content = content("", r#"(on: BeforeHurt, do: [Cancel, Begin(Self, "crush")])"#, &[]);
    let mut left_alone = fencer(&content).against("dummy", 150.0);
    left_alone.tap(Action::Crease).wait(90);
    assert_eq!(left_alone.hero_moves(), ["trick"]);
    let mut struck = fencer(&content).against("dummy", 150.0);
    struck.enemy_begins("jab").wait(15).tap(Action::Crease).wait(90);
    assert_eq!(struck.hero_moves(), ["trick", "crush"]);
    assert_eq!((struck.damage_to(0), struck.damage_to(1)), (vec![], vec![30.0]));
}

#[test]
fn a_boomerang_hits_going_and_coming_and_is_caught() {
    let thrown = r#"{"thrown": (speed: 900, radius: 10, life: 200, blow: BLOW, pierces: true, cue: "hit_light",
        returned_speed: 900, returned_blow: BLOW, rules: [
            (on: Every(1), if: "age >= 30", do: [Steer(Self)]),
            (on: Touch, if: "other.id == self.id and age > 30", do: [End, Ready(Self, crease)]),
        ])}"#;
    let content =
        content("", r#"(on: Active, do: [Shoot("thrown", (40, -70))])"#, &[("projectiles", thrown)]);
    let mut bout = fencer(&content).against("dummy", 250.0);
    bout.tap(Action::Crease).wait(10);
    let flown = bout.until(|bout| bout.fight.projectiles.is_empty());
    assert_eq!((bout.damage_to(1), flown < 80), (vec![5.0, 5.0], true));
    assert_eq!(bout.tap(Action::Crease).hero_moves(), ["trick", "trick"]);
}

#[test]
fn a_shield_stores_damage_and_returns_it() {
    let shield = r#"{"shield": (title: "Shield", lasts: 200, rules: [
        (on: BeforeHurt, do: [Cancel, Add(Self, "stored", "damage")]),
        (on: End, do: [Strike(FoesWithin(300), BLOW, (damage: "5 + self.stored")), Set(Self, "stored", 0)]),
    ])}"#;
    let more = [("statuses", shield), ("variables", r#"{"stored": (most: 25)}"#)];
    let content = content("", r#"(on: Start, do: [Apply(Self, "shield")])"#, &more);
    let mut bout = fencer(&content).against("dummy", 150.0).against("dummy", 900.0);
    bout.tap(Action::Crease).enemy_begins("jab").wait(70).enemy_begins("smash").wait(70);
    assert_eq!(bout.hero().marks.variable(VariableId::named("stored")), 25.0);
    bout.wait(90);
    assert_eq!([0, 1, 2].map(|id| bout.damage_to(id)), [vec![], vec![30.0], vec![]]);
    assert!(bout.hero().marks.variables.is_empty());
}

#[test]
fn a_trap_spares_its_maker_and_springs_once() {
    let trap = r#"{"trap": (area: (x: -30, y: -20, width: 60, height: 20), rules: [
        (on: Touch, if: "other.side != self.side", do: [Strike(Other, BLOW), End]),
    ])}"#;
    let content = content("", r#"(on: Active, do: [Place("trap", (0, -50))])"#, &[("hazards", trap)]);
    let mut bout = fencer(&content).against("dummy", 200.0);
    bout.tap(Action::Crease).wait(50).hold(Action::Left).wait(80);
    assert_eq!((bout.fight.hazards.len(), bout.damage_to(0)), (1, vec![]));
    bout.input.players[1].hold(Action::Left);
    bout.wait(120);
    assert_eq!((bout.fight.hazards.len(), bout.damage_to(1)), (0, vec![5.0]));
}

#[test]
fn a_summoned_helper_fights_for_its_side_and_leaves_no_score() {
    let lent = r#"{"lent": (title: "Lent", lasts: 400, rules: [(on: End, do: [Sap(Self, "self.health", "soak")])])}"#;
    let content =
        content("", r#"(on: Active, do: [Summon("tatter", (80, 0), "lent")])"#, &[("statuses", lent)]);
    let mut bout = fencer(&content).against("dummy", 400.0);
    bout.tap(Action::Crease).wait(10);
    assert_eq!(bout.enemy(2).team, Team::Warm);
    bout.until(|bout| bout.fight.fighters.len() == 2);
    assert!(
        bout.count(|event| matches!(event, Event::Damage { from, to, .. } if (from.0, to.0) == (2, 1))) > 0
    );
    assert_eq!((bout.damage_to(0), bout.fight.score, bout.fight.tally.kills), (vec![], 0, 0));
}

#[test]
fn life_steal_mends_by_a_share_of_the_damage() {
    let content = content(
        r#"(on: Hit, if: "damage > 1 and self.health < damage * 3", do: [Heal(Self, "damage / 2")])"#,
        "",
        &[],
    );
    let mut bout = fencer(&content).against("dummy", 150.0);
    bout.fight.fighters[0].health.now = 50.0;
    bout.tap(Action::Heavy).wait(60);
    assert_eq!(bout.hero().health.now, 65.0);
    let fired = bout.fired.iter().map(|it| format!("{} {} {}: {}", it.of, it.rule, it.on, it.why));
    assert_eq!(Vec::from_iter(fired), ["fencer 1 Hit: damage is 30, self.health is 50"]);
}

#[test]
fn a_swap_changes_places_and_then_waits_out_its_cooldown() {
    let content = content("", "(on: Active, do: [Swap(NearestFoe)])", &[]);
    let mut bout = fencer(&content).against("dummy", 500.0);
    bout.tap(Action::Crease).wait(50).tap(Action::Crease).wait(20);
    assert_eq!((bout.hero().position.x, bout.enemy(1).position.x), (2500.0, 2000.0));
    assert_eq!(bout.count(|event| matches!(event, Event::Art { .. })), 0);
}

#[test]
fn stacks_multiply_and_a_rule_can_change_a_blow_before_it_lands() {
    let frail = r#"{"frail": (title: "Frail", stacks: 2, takes: 2)}"#;
    let own = r#"(on: BeforeHit, if: "heavy", do: [Damage("damage + 1"), Damage("damage * 2")])"#;
    let content =
        content(own, r#"(on: Every(5), do: [Apply(FoesOnScreen, "frail")])"#, &[("statuses", frail)]);
    let mut bout = fencer(&content).against("dummy", 150.0);
    bout.tap(Action::Crease).wait(50).tap(Action::Heavy).wait(30);
    assert_eq!(bout.enemy(1).marks.status(StatusId::named("frail")).unwrap().stacks, 2);
    assert_eq!(bout.damage_to(1), [(30.0 + 1.0) * 2.0 * 4.0]);
}

#[test]
fn rules_that_set_off_one_another_stop_at_the_cap() {
    let content = content("", r#"(on: Start, do: [Begin(Self, "trick")])"#, &[]);
    let mut bout = fencer(&content);
    bout.tap(Action::Crease).wait(1);
    assert_eq!(bout.firings("trick", 1), DEEPEST);
}

#[test]
fn rules_whose_conditions_fail_do_not_count_against_the_cap() {
    let idle = r#"(on: Every(1), if: "self.health < 0", do: [Heal(Self, 1)]), "#.repeat(31);
    let marked =
        format!(r#"{{"marked": (title: "", rules: [{idle} (on: Tick(1), do: [Sap(Self, 1, "soak")])])}}"#);
    let content =
        content("", r#"(on: Start, do: [Apply(FoesWithin(5000), "marked")])"#, &[("statuses", &marked)]);
    let mut bout = (1..=12).fold(fencer(&content), |bout, place| bout.against("dummy", 100.0 * place as f32));
    assert_eq!(bout.tap(Action::Crease).wait(3).damage_to(12), [1.0]);
}

#[test]
fn a_blow_that_answers_a_blow_is_struck_once_and_a_moves_rules_hear_of_its_own() {
    let content = content(
        "(on: Hit, do: [Strike(Other, BLOW)])",
        r#"(on: Active, do: [Strike(NearestFoe, BLOW, (damage: 7))]), (on: Hit, do: [Sap(Other, 1, "soak")])"#,
        &[],
    );
    let mut bout = fencer(&content).against("dummy", 150.0);
    assert_eq!(bout.tap(Action::Crease).wait(50).damage_to(1), [7.0, 5.0, 1.0]);
}

#[test]
fn a_trap_that_two_touch_at_once_springs_once() {
    let trap = r#"{"trap": (area: (x: 0, y: -20, width: 400, height: 20), rules: [(on: Touch, do: [Sap(Other, 5, "soak"), End])])}"#;
    let content = content("", r#"(on: Active, do: [Place("trap", (100, 0))])"#, &[("hazards", trap)]);
    let mut bout = fencer(&content).against("dummy", 200.0).against("dummy", 350.0);
    assert_eq!(bout.tap(Action::Crease).wait(50).count(|event| matches!(event, Event::Damage { .. })), 1);
}

#[test]
fn a_projectile_knows_its_age_when_it_hits() {
    let thrown = r#"{"thrown": (speed: 600, radius: 10, life: 200, blow: BLOW, cue: "hit_light",
        returned_speed: 900, returned_blow: BLOW, rules: [(on: BeforeHit, do: [Damage("age")])])}"#;
    let content = content("", r#"(on: Active, do: [Shoot("thrown", (0, -70))])"#, &[("projectiles", thrown)]);
    let mut bout = fencer(&content).against("dummy", 325.0);
    assert_eq!(bout.tap(Action::Crease).wait(50).damage_to(1), [30.0]);
}

#[test]
fn a_rule_that_can_never_fire_or_asks_for_what_it_lacks_is_refused_at_its_place() {
    for (rule, at, cause) in [
        ("(on: Tick(39), do: [End])", "on", "never fire: what has it is over after 38 ticks"),
        (r#"(on: Hit, if: "1 > 2", do: [End])"#, "on", "never fire: its condition is always false"),
        (r#"(on: Land, if: "damage > 2", do: [End])"#, "if", "this trigger has no blow"),
        ("(do: [Swap(Other)], on: Start)", "Swap", "no other fighter"),
        ("(on: Hit, do: [End, Cancel])", "Cancel", "are for BeforeHit"),
        (r#"(on: Hit, if: "age > 1 and self.helth", do: [End])"#, "helth", "no variable named \"helth\""),
        (r#"(on: Hit, do: [Heal(Self, "damage * * 2")])"#, "* 2", "a value is missing"),
    ] {
        let line = format!("(on: Hit, do: [End]), {rule}");
        let refusal = try_content("", &line, &[]).unwrap_err();
        let place = format!("moves/test.ron:2:{}: ", line.len() - rule.len() + rule.find(at).unwrap() + 1);
        assert!(refusal.starts_with(&place) && refusal.contains(cause), "{place}, and not {refusal}");
    }
}
