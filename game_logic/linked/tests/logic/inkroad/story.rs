//! The story's script: how it is told, and what its checks refuse.

use paperwick_api::event::Event;
use paperwick_content::inkroad::{Beat, STORY, Story};
use paperwick_query::modes::inkroad::story::{steps, telling};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const OPENING: &str = "speaker Old Catfish #b8e0c8
variable kind
== the_shop
@camera 1.5
@light 0.25
@guest catfish
Old Catfish: Tea?
* yes | Please. -> thanks
* no | Not now. -> end
[kind > 0] * more | Another. -> end
-- thanks
~ kind += 2
@perform wading_1
[kind = 2] > It is hot.
[kind != 2] > It is cold.
";

/// The shipped story with its first scene replaced.
fn story_opening(opening: &str) -> Result<Content, Vec<String>> {
    let shipped = SHIPPED_FILES.iter().find(|file| file.path == STORY).unwrap();
    let rest = str::from_utf8(&shipped.bytes).unwrap().replace("== the_shop", "== unused");
    content_with(STORY, format!("{opening}{rest}"))
}

fn at_the_start(content: &Content) -> Bout<'_> {
    let mut bout = Bout::with_waves(content, &MatchSetup { mode: Mode::Inkroad, ..MatchSetup::default() });
    bout.wait(30);
    bout
}

fn says(bout: &Bout) -> Option<String> {
    let telling = telling(&bout.fight)?;
    let Beat::Say { text, .. } = &steps(telling, bout.content)[telling.step].beat else { return None };
    Some(text.clone())
}

#[test]
fn a_scene_runs_its_commands_waits_on_its_lines_and_follows_the_choice_that_is_typed() {
    let content = story_opening(OPENING).unwrap();
    let mut bout = at_the_start(&content);
    assert_eq!(says(bout.wait(200)).as_deref(), Some("Tea?"));
    assert_eq!(
        (telling(&bout.fight).unwrap().closer, bout.fight.gloom, bout.fight.fighters.len()),
        (0.5, 0.75, 2)
    );
    let words: Vec<_> =
        bout.types("\n").road().slate.offers.iter().map(|offer| offer.word.to_string()).collect();
    assert_eq!(words, ["yes", "no"]);
    assert_eq!(says(bout.types("\nyes")).as_deref(), Some("It is hot."));
    assert_eq!(says(bout.types(" ")).as_deref(), Some("It is hot."), "a space after the word skips nothing");
    assert_eq!(bout.hero_moves(), ["wading_1"]);
    bout.wait(30).types("\n").wait(2);
    assert!(matches!(bout.road().leg, Leg::Battle(_)) && bout.fight.fighters.len() == 1);
    assert_eq!(bout.count(|event| matches!(event, Event::Damage { .. })), 0);
    assert_eq!(bout.road().journey.keys, Default::default(), "only battles are timed");
}

#[test]
fn a_skipped_scene_takes_its_first_choice_and_still_sets_its_variables() {
    let content = story_opening(OPENING).unwrap();
    let mut bout = at_the_start(&content);
    assert!(matches!(bout.types("\t").wait(2).road().leg, Leg::Battle(_)));
    assert_eq!((bout.road().journey.story[&name("kind")], bout.hero_moves().len()), (2, 0));
}

#[test]
fn an_edit_to_the_script_shows_in_the_scene_that_is_being_told_even_if_it_takes_the_line_away() {
    let [before, after, emptied] =
        [OPENING, &OPENING.replace("Tea?", "Bun?"), "== the_shop\n"].map(|it| story_opening(it).unwrap());
    let mut bout = at_the_start(&before);
    bout.content = &after;
    assert_eq!(says(bout.wait(1)).as_deref(), Some("Bun?"));
    bout.content = &emptied;
    assert!(matches!(bout.wait(2).road().leg, Leg::Battle(_)));
}

#[test]
fn each_fault_in_a_script_is_reported_at_its_line() {
    let slips = [
        ("Old Catfish: Tea", "Old Catfsh: Tea", "7:1: no line above says `speaker Old Catfsh #colour`"),
        ("~ kind", "~ kynd", "12:1: no line above says `variable kynd`"),
        ("@camera 1.5", "@camera NaN", "4:1: \"NaN\" is not a number from 1 to 2"),
        ("@light 0.25", "@lights", "5:1: the commands are"),
        ("[kind = 2]", "[kind is 2]", "14:1: \"is\" is not one of"),
    ];
    let references = [
        ("-> thanks", "-> thank", "8:1: there is no label \"thank\" further on in this scene"),
        ("* no |", "* yonder |", "9:1: \"yonder\" begins as \"yes\" does"),
        ("wading_1", "wading_9", "13:1: there is no move named \"wading_9\""),
        ("[kind != 2] > It is cold.", "-> thanks", "15:1: there is no label \"thanks\" further on"),
    ];
    for faults in [&slips[..], &references] {
        let problems = story_opening(
            &faults.iter().fold(OPENING.to_owned(), |text, (old, new, _)| text.replace(old, new)),
        )
        .unwrap_err();
        assert_eq!(problems.len(), faults.len(), "{problems:#?}");
        for (.., cause) in faults {
            assert!(
                problems.iter().any(|problem| problem.starts_with(&format!("{STORY}:{cause}"))),
                "{cause}: {problems:#?}"
            );
        }
    }
    assert!(story_opening("").unwrap_err()[0].contains("the story has no scene named \"the_shop\""));
}

#[test]
fn the_road_has_three_stretches_of_four_battles_or_more_and_each_has_a_boss_and_then_a_stall() {
    let inkroad = &CONTENT.inkroad;
    assert_eq!(inkroad.road.len(), 3);
    for stretch in &inkroad.road {
        let has_twist = |leg: &LegPlan| matches!(leg, LegPlan::Battle { foes, .. } if inkroad.foes[&foes[0]].twist.is_some());
        let common =
            stretch.legs.iter().filter(|leg| matches!(leg, LegPlan::Battle { .. }) && !has_twist(leg));
        assert!(common.count() >= 4);
        assert!(
            stretch.legs.iter().skip_while(|leg| !has_twist(leg)).any(|leg| matches!(leg, LegPlan::Stall))
        );
    }
    assert!(
        inkroad.kit.items.len() >= 4
            && inkroad.kit.trees.iter().filter(|tree| tree.upgrades.len() >= 6).count() == 3
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_mangled_script_is_parsed_or_refused_at_a_line_that_it_has(at in 0..OPENING.len(), lost in 0..12_usize, junk in r"[\[\]*|>@~:=# é\n-]{0,5}") {
        let text = format!("{}{junk}{}", &OPENING[..at], &OPENING[(at + lost).min(OPENING.len())..]);
        for problem in Story::parse("story", &text).err().into_iter().flatten() {
            prop_assert!((1..=text.lines().count()).contains(&problem.line));
        }
    }
}
