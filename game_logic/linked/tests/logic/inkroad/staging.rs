//! The story's people and its fleet, read from the picture.

use paperwick_api::draw::{Command, DrawList, Sprite, Viewpoint};
use paperwick_api::id::ShapeId;
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::profile::Settings;
use paperwick_content::inkroad::STORY;
use paperwick_linked::MODULES;
use paperwick_query::modes::inkroad::story::telling;
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_session::run;
use paperwick_state::Run;
use paperwick_state::fighter::Facing;
use paperwick_state::tableau::Person;

use super::*;

struct Watched<'a> {
    content: &'a Content,
    run: Run,
    heard: Vec<CueId>,
}

impl<'a> Watched<'a> {
    fn at(content: &'a Content, journey: Journey) -> Self {
        let typing = Typing { resume: Some(journey.into()), ..Typing::default() };
        let setup = MatchSetup { mode: Mode::Inkroad, typing, ..MatchSetup::default() };
        Self { content, run: MODULES.begin(&setup, content).unwrap(), heard: Vec::new() }
    }

    /// Types in the first of so many ticks.
    fn play(&mut self, typed: &str, ticks: u32) -> &mut Self {
        let mut input = MatchInput { typed: Typed::from(typed).unwrap(), ..MatchInput::default() };
        for _ in 0..ticks {
            let mut report = Report::default();
            run::step(&mut self.run, self.content, &MODULES, &input, &mut report, &mut Output::default());
            self.heard.extend(report.moments.iter().map(|moment| moment.cue));
            input.typed.clear();
        }
        self
    }

    fn road(&self) -> &Road {
        inkroad::road(&self.run.fight).unwrap()
    }

    /// With their place measured from the float.
    fn person(&self, who: &str) -> Person {
        let person = *self.road().tableau.people.iter().find(|person| person.name == name(who)).unwrap();
        Person { x: (person.x - self.run.fight.hero().position.x).round(), ..person }
    }

    fn stamps(&self, shapes: &[&str]) -> Vec<Sprite> {
        let (settings, viewpoint, mut list) =
            (Settings::default(), Viewpoint::default(), DrawList::default());
        let scene = Scene {
            run: &self.run,
            content: self.content,
            modules: &MODULES,
            settings: &settings,
            viewpoint: &viewpoint,
        };
        paperwick_view::draw(&scene, &mut list);
        let wanted = |command: &Command| match command {
            Command::Sprite(sprite) if shapes.iter().any(|it| ShapeId::named(it) == sprite.shape) => {
                Some(*sprite)
            }
            _ => None,
        };
        list.commands.iter().filter_map(wanted).collect()
    }

    fn shows(&self, shape: &str) -> bool {
        !self.stamps(&[shape]).is_empty()
    }
}

fn opening_with(lines: &str) -> Result<Content, Vec<String>> {
    let shipped =
        str::from_utf8(&SHIPPED_FILES.iter().find(|file| file.path == STORY).unwrap().bytes).unwrap();
    content_with(STORY, shipped.replace("== the_shop", &format!("== the_shop\n@stop\n{lines}\n== unused")))
}

#[test]
fn a_person_enters_gestures_on_arriving_paints_and_leaves_as_the_script_directs() {
    let script = "@orl goes 200\n@orl does sit\n> One.\n@orl faces right\n@orl paints hush\n> Two.\n@orl leaves right\n> Three.";
    let content = opening_with(script).unwrap();
    let mut watched = Watched::at(&content, Journey::default());
    assert!(watched.play("", 30).person("orl").x > 900.0 && !watched.shows("orl_brush"));
    let orl = watched.play("", 600).person("orl");
    assert_eq!((orl.x, orl.facing, watched.shows("orl_brush")), (200.0, Facing::Left, true));

    assert_eq!(watched.play("\n", 30).person("orl").facing, Facing::Right);
    assert_eq!(watched.road().tableau.painted.map(|(word, _)| word), Some(name("hush")));
    assert!(watched.heard.contains(&CueId::named("ink_paint")) && watched.shows("orl_head"));
    assert!(!watched.play("\n", 700).shows("orl_head") && watched.shows("tansy_head"));
}

#[test]
fn people_are_lit_by_the_floats_and_only_the_speaker_has_a_voice_and_a_moving_mouth() {
    let content = opening_with("@orl stands 200\nMistress Orl: Your descenders are a disgrace.").unwrap();
    let mut watched = Watched::at(&content, Journey::default());
    let open = Vec::from_iter(
        (0..20).map(|_| (watched.play("", 4).shows("orl_mouth_open"), watched.shows("tansy_mouth_open"))),
    );
    assert!(open.contains(&(true, false)) && open.contains(&(false, false)) && open.iter().all(|it| !it.1));
    let voices = ["ink_orl", "ink_tansy"]
        .map(|voice| watched.heard.iter().filter(|&&cue| cue == CueId::named(voice)).count());
    assert_eq!(voices, [1, 0]);
    let face = *watched.stamps(&["orl_head"]).last().unwrap();
    assert!(face.lit > 0.0 && face.glow == 0.0 && face.tint.r < 0.9);
}

#[test]
fn in_a_battle_tansy_stands_behind_the_float_and_answers_each_word_slip_and_blow() {
    let mut watched = Watched::at(&SHIPPED, Journey::default());
    watched.play("", 3).play("\t", 400);
    assert_eq!((watched.person("tansy").x, watched.person("tansy").gesture), (-112.0, None));
    let word = watched.road().slate.offer(FIRST).unwrap().word;
    assert_eq!(watched.play(&word[..1], 2).person("tansy").gesture, Some(name("scribble")));
    assert_eq!(watched.play("#", 2).person("tansy").gesture, Some(name("blot")));
    while watched.run.fight.hero().health.is_full() {
        watched.play("", 1);
    }
    assert_eq!(watched.play("", 2).person("tansy").gesture, Some(name("wince")));
}

#[test]
fn the_fleet_gathers_in_hundreds_and_does_what_is_written_in_each_ending() {
    const FLOATS: [&str; 7] = [
        "fleet_carp",
        "fleet_dragon",
        "fleet_swan",
        "fleet_turnip",
        "fleet_cockerel",
        "fleet_pagoda",
        "fleet_hare",
    ];
    for (word, sails) in [("onward", true), ("rest", false), ("thanks", true)] {
        let leg = SHIPPED.inkroad.road[2].legs.len() as u32 - 1;
        let mut watched = Watched::at(
            &SHIPPED,
            Journey { stretch: 2, leg, story: [(name("gentle"), 3)].into(), ..Journey::default() },
        );
        let gathered = watched.play("", 300).stamps(&FLOATS);
        assert!(
            gathered.len() >= 200
                && gathered.iter().all(|float| float.tint.b > float.tint.r && float.tint.a == 1.0)
        );
        assert!(watched.shows("tatter_head") && watched.shows("story_sun") && watched.shows("orl_head"));
        while watched.road().slate.offers.is_empty() {
            watched.play("\n", 20);
        }
        watched.play(word, 1);
        while telling(&watched.run.fight).is_some() {
            watched.play("\n", 60);
        }
        let after = watched.stamps(&FLOATS);
        let size =
            |floats: &[Sprite]| floats.iter().map(|float| float.transform.y_axis.length()).sum::<f32>();
        assert_eq!((after.len(), size(&after) < size(&gathered) * 0.8), (gathered.len(), sails), "{word}");
        assert!(
            after.iter().all(|float| if sails { float.tint.r > float.tint.b } else { float.tint.g < 0.4 }),
            "{word}"
        );
    }
}

#[test]
fn a_direction_or_a_cast_that_names_what_is_not_there_is_refused() {
    for (line, cause) in [
        ("@tansey goes 5", "there is no person named \"tansey\" in cast.ron"),
        ("@tansy does jig", "there is no gesture named \"jig\" in cast.ron"),
        ("@tansy leaves up", "\"up\" is neither left nor right"),
        ("@tansy goes far", "\"far\" is not a number"),
        ("@prop story_dusk 5", "there is no shape named \"story_dusk\""),
        ("@scenery moon", "there is no scenery named \"moon\""),
        ("@fleet sinks", "\"sinks\" is not one of gathers"),
    ] {
        let problems = opening_with(line).err().unwrap_or_default();
        assert!(problems.len() == 1 && problems[0].contains(cause), "{line}: {problems:?}");
    }
    for (good, bad, cause) in [
        ("speaker: \"Tansy\"", "speaker: \"Pansy\"", "the story has no speaker named \"Pansy\""),
        ("wins: \"cheer\"", "wins: \"jig\"", "there is no gesture named \"jig\""),
        ("face: \"keen\"", "face: \"sly\"", "nobody has a face named \"sly\""),
        ("count: 13", "count: 1300", "there is room for 48 rigs"),
    ] {
        let problems = problems_after("inkroad/cast.ron", good, bad);
        assert!(problems.starts_with("inkroad/cast.ron:") && problems.contains(cause), "{bad}: {problems}");
    }
}

#[test]
fn the_first_releases_story_still_plays_beside_the_cast_even_with_other_speakers() {
    let released = crate::bout::released_files().into_iter().find(|file| file.path == STORY).unwrap();
    let content =
        content_with(STORY, str::from_utf8(&released.bytes).unwrap().replace("Tansy", "Sorrel")).unwrap();
    assert!(Watched::at(&content, Journey::default()).play("", 30).shows("tansy_head"));
}
