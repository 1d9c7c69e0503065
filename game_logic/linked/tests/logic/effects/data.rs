//! Effects that a designer got wrong.

use paperwick_api::source::Problem;
use paperwick_content::effect::Effect;

use super::*;

/// The problems of the shipped content once `edit` has been made to one file.
fn problems(path: &str, edit: impl Fn(&str) -> String) -> Vec<Problem> {
    let mut files = FILES.clone();
    let file = files.iter_mut().find(|file| file.path == path).unwrap();
    file.bytes = edit(str::from_utf8(&file.bytes).unwrap()).into_bytes();
    paperwick_linked::load_content(&files).err().unwrap_or_default()
}

#[test]
fn each_fault_in_an_effect_is_reported_on_its_own_line() {
    let faults = [
        (r#""swing_lihgt": ()"#, "no cue named \"swing_lihgt\""),
        (r#""swing_wide": (with: ["sparkz"])"#, "nothing named \"sparkz\""),
        (r#""swing_thrust": (emitters: [(form: Ring(1), life: 0)])"#, "life must be"),
        (r#""swing_heavy": (emitters: [(form: Ring(1), landing: Settles)])"#, "needs a gravity"),
        (r#""swing_enemy": (emitters: [(form: Ring(1), count: 100000)])"#, "count must be"),
        (r#""feint": (light: (color: "dye", radius: 900, strength: 1, lasts: 9))"#, "belongs in `flash`"),
    ];
    let lines = faults.map(|(entry, _)| entry).join(",\n");
    let found = problems("effects/movement.ron", |_| format!("{{\n{lines}\n}}"));
    assert_eq!(found.len(), faults.len(), "{found:?}");
    for (index, (problem, (_, cause))) in found.iter().zip(faults).enumerate() {
        assert!(problem.line == index + 2 && problem.cause.contains(cause), "{problem:?}");
    }
}

#[test]
fn a_colour_or_a_span_that_cannot_be_read_says_what_is_wanted() {
    for (field, cause) in
        [(r#"colors: ["dey"]"#, "\"light\", \"dye\" or a colour"), ("size: (1, 2, 3)", "two numbers")]
    {
        let text = format!("(emitters: [({field})])");
        let found = paperwick_content::text::parse_ron::<Effect>("effect.ron", &text).unwrap_err();
        assert!(found[0].cause.contains(cause), "{found:?}");
    }
}

#[test]
fn content_cannot_lift_the_flash_limit() {
    let gap = format!("flash_gap: {}", CONTENT.effects.staging.flash_gap.0);
    let found = problems("show/staging.ron", |text| text.replace(&gap, "flash_gap: 20"));
    assert!(found.len() == 1 && found[0].cause.contains("three a second"), "{found:?}");
}

#[test]
fn bursts_outlive_the_removal_of_their_effects() {
    let mut watched = Watched::still();
    let bare = watched.effects().commands.len();
    watched.show(&["parry", "dash", "boss_fall"].map(|cue| watched.moment(cue)));
    let mut content = CONTENT.clone();
    content.effects.of_cues = Default::default();
    vfx::step(&mut watched.run.vfx, &watched.run.fight, &content, &Report::default());
    let (scene, mut list) = (Scene { content: &content, ..watched.scene() }, DrawList::default());
    effects::draw(&scene, &mut list).draw(&mut list);
    assert_eq!((list.commands.len(), effects::glare(&scene).flash.a), (bare, 0.0));
}
