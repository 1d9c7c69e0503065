//! Brings the run in a released scenario's `from` up to date. Fields that were only renamed have aliases.

mod mechanics;

use serde_json::{Value, json};

pub fn run(run: &mut Value) {
    let bodies =
        run.get_mut("fight").and_then(Value::as_object_mut).and_then(|fight| fight.remove("remains"));
    if let (Some(bodies), Some(show)) = (bodies, run.get_mut("show").and_then(Value::as_object_mut)) {
        show.insert("bodies".into(), bodies);
    }
    if let Some(fight) = run.get_mut("fight").filter(|fight| fight["arts"].is_object()) {
        mechanics::fight(fight);
        if let Some(counts) = fight.pointer_mut("/tally/finishers") {
            let shown = FINISHERS
                .iter()
                .zip(counts.as_array().into_iter().flatten())
                .filter(|(_, times)| **times != 0);
            *counts = shown.map(|pair| json!(pair)).collect();
        }
    }
    for burst in run.pointer_mut("/show/bursts").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(wake) = burst.pointer_mut("/source/Wake") {
            match wake.as_str() {
                Some("Moth") => *wake = json!({ "Hazard": "powder_moth" }),
                Some("Tide") => *wake = json!({ "Hazard": "indigo_tide" }),
                _ => {}
            }
        }
    }
}

/// In the order in which they were counted.
const FINISHERS: [&str; 10] = [
    "pasted",
    "tacked",
    "staked",
    "crumpled",
    "topped",
    "halved",
    "snuffed",
    "run_through",
    "flared",
    "pulped",
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Run;

    #[test]
    fn a_released_run_keeps_its_renamed_fields_and_its_bodies_leave_the_fight() {
        let scenario = include_str!("../../../../tests/released/chain.ron");
        let text = scenario.split_once("r##\"").unwrap().1.rsplit_once("\"##").unwrap().0;
        let mut old: Value = serde_json::from_str(text).unwrap();
        old["fight"]["remains"] = json!([{ "id": 77 }]);
        old["fight"]["tally"]["finishers"][7] = 76.into();
        let hero = &mut old["fight"]["fighters"][0];
        hero["legs"]["air_dashes"] = 78.into();
        hero["hands"]["links"] = 79.into();
        hero["act"] = json!({ "Reel": { "why": "Hurt", "age": 82, "length": 83 } });
        hero["driver"] = json!({ "Rival": { "level": "hard", "glances": [{ "tick": 84 }], "intent": { "Press": "Knack" } } });

        let new = Run::from_json(&old.to_string()).unwrap();
        let hero = new.fight.hero();
        assert_eq!((new.vfx.bodies[0].id.0, hero.locomotion.air_dashes, hero.inputs.links), (77, 78, 79));
        assert_eq!(new.fight.tally.times_shown(paperwick_api::id::FinisherId::named("run_through")), 76);
        assert!(hero.is_stunned(crate::fighter::Stun::Hurt));
        assert!(matches!(&hero.driver, crate::fighter::Driver::Ai(ai) if ai.observations[0].tick.0 == 84));
    }
}
