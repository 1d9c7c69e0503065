//! The list, by the mouse and the keyboard.

use super::*;

#[test]
fn a_dragged_number_is_live_at_once_stays_whole_is_saved_on_release_and_is_one_undo() {
    let (mut bench, windup) = (Bench::new(), place("moves/tatter.ron", "tatter_chop.windup"));
    let (bytes, old) = (bench.bytes(&windup), bench.saved(&windup).unwrap().parse::<u32>().unwrap());
    bench.find("tatter_chop windup");
    let field = bench.beside("windup");
    bench.button(field, true);
    bench.frames([13.0, 27.0, 41.0].map(|x| Event::PointerMoved(field + vec2(x, 0.0))));
    let dragged = bench.running(&windup).unwrap();
    assert!(dragged.parse::<u32>().unwrap() > old && bench.bytes(&windup) == bytes);

    bench.button(field + vec2(41.0, 0.0), false);
    assert_eq!(bench.saved(&windup), Some(dragged.clone()));
    bench.click(bench.text("Undo"));
    assert!(bench.bytes(&windup) == bytes && bench.running(&windup) == bench.saved(&windup));
    bench.key(Modifiers::COMMAND, Key::Y);
    assert_eq!(bench.saved(&windup), Some(dragged));
}

#[test]
fn a_value_that_the_loader_refuses_shows_its_reason_and_is_not_saved() {
    let (mut bench, active) = (Bench::new(), place("moves/tatter.ron", "tatter_chop.active"));
    let bytes = bench.bytes(&active);
    bench.find("tatter_chop active");
    for (typed, reason) in [
        ("0", "active for at least 1 tick"),
        ("2.5", "whole"),
        ("NaN", "not a usable number"),
        ("abc", "Refused"),
    ] {
        bench.click(bench.beside("active"));
        bench.enter(typed);
        assert!(bench.says(reason), "{typed}: {:?}", bench.texts);
    }
    assert!(!bench.says("not a usable number"), "each refusal replaces the last");
    assert!(bench.bytes(&active) == bytes && bench.running(&active) == bench.saved(&active));
    assert!(bench.panel.editor.undo.is_empty() && bench.notices.take_posted().is_empty());
}

#[test]
fn names_flags_and_colours_have_widgets_and_a_field_left_to_its_default_can_be_added() {
    let mut bench = Bench::new();
    let chop = |path: &str| place("moves/tatter.ron", &format!("tatter_chop.{path}"));
    bench.find("tatter_chop hit blow");
    bench.click(bench.beside("blow"));
    bench.click(bench.text("heavy"));
    assert_eq!(bench.saved(&chop("hit.blow.heavy")).unwrap(), "true");
    bench.click(pos2(bench.beside("damage").x - 12.0, bench.text("heavy").y));
    assert_eq!(bench.saved(&chop("hit.blow.heavy")).unwrap(), "false");

    bench.click(pos2(bench.text("...").x, bench.text("style").y));
    bench.click(bench.text("Blunt"));
    assert_eq!(bench.saved(&chop("hit.blow.style")).unwrap(), "Blunt");
    bench.click(bench.beside("cue"));
    bench.enter("hit_lihgt");
    assert!(bench.says("did you mean \"hit_light\""));

    bench.find("rigs/heron dye");
    bench.click(bench.beside("dye"));
    bench.enter("#123456");
    assert_eq!(bench.saved(&place("rigs/heron.ron", "dye")).unwrap(), "\"#123456\"");
}

#[test]
fn the_tree_opens_by_clicks_and_a_values_help_is_the_designers_comment() {
    let mut bench = Bench::new();
    for title in ["bots.ron", "novice"] {
        bench.click(bench.text(title));
    }
    bench.frames([Event::PointerMoved(bench.text("mistimes"))]);
    assert!(bench.says("`mistimes` is the standard deviation"), "{:?}", bench.texts);
    bench.find("0");
    assert!(bench.panel.rows.rows.len() > 1000 && bench.texts.len() < 300, "only what is in sight is drawn");
}
