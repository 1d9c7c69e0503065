//! A fight that the first release saved in the middle of a mechanic goes on from there.

use paperwick_api::event::Event;
use paperwick_api::id::KindId;
use paperwick_api::input::Action;
use paperwick_state::Run;
use serde_json::{Value, json};

use crate::RULES;
use crate::bout::{Bout, CONTENT};

/// The released scenario's fight, in which nobody thinks, with the hero as `kind`.
fn resumed(kind: &str, edit: impl Fn(&mut Value)) -> Bout<'static> {
    let scenario = include_str!("../../../../tests/released/chain.ron");
    let mut run: Value =
        serde_json::from_str(scenario.split_once("r##\"").unwrap().1.rsplit_once("\"##").unwrap().0).unwrap();
    let fight = &mut run["fight"];
    fight["waves"]["stage"] = json!("Staged");
    fight["fighters"].as_array_mut().unwrap().truncate(2);
    for (fighter, (kind, x)) in
        fight["fighters"].as_array_mut().unwrap().iter_mut().zip([(kind, 1000.0), ("drum", 1100.0)])
    {
        (fighter["kind"], fighter["act"], fighter["velocity"]) =
            (json!(KindId::named(kind)), json!("Free"), json!([0, 0]));
        (fighter["position"][0], fighter["driver"]) = (json!(x), json!({ "Player": fighter["id"] }));
    }
    fight["fighters"][0]["facing"] = json!("Right");
    edit(fight);
    let mut bout = Bout::heron();
    bout.fight = Run::from_json(&run.to_string()).unwrap().fight;
    (RULES.reconcile)(&mut bout.fight, &CONTENT).unwrap();
    bout
}

fn names(bout: &Bout) -> Vec<String> {
    bout.find(|_, event| match event {
        Event::Mechanic { name, .. } | Event::Damage { source: name, .. } => Some(name.to_string()),
        _ => None,
    })
}

#[test]
fn the_dark_a_stolen_blow_and_a_net_run_their_course() {
    let mut dark = resumed("minnow", |fight| fight["fighters"][0]["knack"]["doused"] = json!(40));
    assert_eq!(dark.until(|bout| !bout.hero().is_hidden()), 40);
    let mut thief = resumed("magpie", |fight| fight["fighters"][0]["knack"]["stolen"] = json!(33.0));
    assert_eq!(names(thief.tap(Action::Attack).wait(20)), ["spend_stolen", "magpie_1"]);
    let mut netted = resumed("heron", |fight| {
        fight["fighters"][0]["act"] = json!({ "Reel": { "why": "Snared", "age": 0, "length": 30 } })
    });
    assert_eq!(names(netted.tap(Action::Jump).tap(Action::Jump)), ["escape"]);
}

#[test]
fn a_batted_body_and_the_arts_go_on() {
    let mut batted = resumed("catfish", |fight| {
        let body = &mut fight["fighters"][1];
        (body["batted"], body["position"][0]) = (json!({ "by": 0, "blow": 9, "way": "Left" }), json!(60.0));
        (body["act"], body["velocity"]) =
            (json!({ "Reel": { "why": "Hurt", "age": 0, "length": 50 } }), json!([-1500, 0]));
    });
    assert_eq!(names(batted.wait(20)), ["carom", "carom"]);

    let cast = json!({ "caster": 0, "team": "Warm", "facing": "Right", "from": [1000.0, 520.0], "age": 1 });
    let flying = json!([{ "cast": cast, "position": [1000.0, 520.0], "previous": [1000.0, 520.0] }]);
    for (field, value, source) in
        [("moths", &flying, "powder_moth"), ("tides", &flying, "indigo_tide"), ("crease", &cast, "crease")]
    {
        assert_eq!(names(resumed("heron", |fight| fight["arts"][field] = value.clone()).wait(30))[0], source);
    }
    let mut soaked =
        resumed("heron", |fight| fight["fighters"][1]["soak"] = json!({ "by": 0, "age": 25, "left": 40 }));
    assert_eq!(names(soaked.wait(200)), ["soak", "soak"]);
    let mut shadows = resumed("heron", |fight| fight["arts"]["shadowplay"] = cast.clone());
    assert_eq!(shadows.tap(Action::Attack).wait(20).fight.fighters.len(), 1);
}
