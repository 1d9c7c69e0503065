//! Brings the run in a released scenario's `from` up to date. Fields that were only renamed have aliases.

use serde_json::Value;

pub fn run(run: &mut Value) {
    let bodies =
        run.get_mut("fight").and_then(Value::as_object_mut).and_then(|fight| fight.remove("remains"));
    if let (Some(bodies), Some(show)) = (bodies, run.get_mut("show").and_then(Value::as_object_mut)) {
        show.insert("bodies".into(), bodies);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Run;

    /// Each number, flag and name in it, whatever its field is called.
    fn leaves(value: &Value) -> Vec<String> {
        match value {
            Value::Object(fields) => fields.values().flat_map(leaves).collect(),
            Value::Array(items) => items.iter().flat_map(leaves).collect(),
            leaf => vec![leaf.to_string()],
        }
    }

    #[test]
    fn a_released_run_loses_no_value_and_its_bodies_leave_the_fight() {
        let scenario = include_str!("../../../tests/released/chain.ron");
        let text = scenario.split_once("r##\"").unwrap().1.rsplit_once("\"##").unwrap().0;
        let mut old: Value = serde_json::from_str(text).unwrap();
        old["fight"]["remains"] = serde_json::json!([{ "id": 77 }]);
        let hero = &mut old["fight"]["fighters"][0];
        hero["legs"]["air_dashes"] = 78.into();
        hero["hands"]["links"] = 79.into();
        hero["knack"]["recoils"] = 80.into();
        hero["wiles"]["steady"] = 81.into();
        hero["act"] = serde_json::json!({ "Reel": { "why": "Hurt", "age": 82, "length": 83 } });
        hero["driver"] = serde_json::json!({ "Rival": { "level": "hard", "glances": [{ "tick": 84 }], "intent": { "Press": "Knack" } } });

        let new = Run::from_json(&old.to_string()).unwrap();
        assert_eq!(new.vfx.bodies[0].id.0, 77);
        let mut kept = leaves(&serde_json::from_str(&new.to_json()).unwrap());
        for leaf in leaves(&old).iter().filter(|leaf| *leaf != "\"Knack\"") {
            kept.swap_remove(
                kept.iter().position(|it| it == leaf).unwrap_or_else(|| panic!("{leaf} is lost")),
            );
        }
    }
}
