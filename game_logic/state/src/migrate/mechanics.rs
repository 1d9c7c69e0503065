//! The first release kept each mechanic and art in fields of its own. They are statuses, variables and hazards now.

use paperwick_api::id::hash_on;
use serde_json::{Value, json};

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn is_set(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number > 0.0) || *value == true
}

pub fn fight(fight: &mut Value) {
    let old = fight.clone();
    let maker = |id: &Value| {
        let fighter = items(&old["fighters"]).find(|it| it["id"] == *id);
        fighter.map_or(json!({ "id": id }), |it| json!({ "id": id, "kind": it["kind"], "team": it["team"] }))
    };
    for fighter in fight["fighters"].as_array_mut().into_iter().flatten().filter(|it| it.is_object()) {
        let marks = json!({ "statuses": statuses(fighter, &maker), "variables": variables(fighter) });
        let knack = fighter["knack"].clone();
        fighter["marks"] = marks;
        if knack["aim"].is_array() {
            fighter["aiming"] = json!({ "way": knack["aim"], "mark": knack["mark"], "line": knack["line"] });
        }
        let mut cooldowns = Vec::from_iter(
            items(&fighter["timers"]["art_cooldowns"]).chain([&knack["cooldown"]]).map(Value::as_u64),
        );
        cooldowns.resize(paperwick_api::SLOTS, None);
        if let Some(timers) = fighter["timers"].as_object_mut() {
            timers.insert("cooldowns".into(), cooldowns.into_iter().map(Option::unwrap_or_default).collect());
        }
    }

    let arts = &old["arts"];
    let flying = |list, name| items(&arts[list]).map(move |it| (name, &it["cast"], it));
    let standing = [("crease", "crease"), ("next_crease", "crease"), ("shadowplay", "shadowplay")];
    let standing = standing.into_iter().map(|(field, name)| (name, &arts[field], &Value::Null));
    let all = flying("moths", "powder_moth").chain(flying("tides", "indigo_tide")).chain(standing);
    let (mut hazards, mut visits) = (Vec::new(), Vec::new());
    for (name, cast, thing) in all.filter(|(_, cast, _)| cast.is_object()) {
        // The AI remembers a moth or a tide by this number.
        let (caster, x) =
            (cast["caster"].as_u64().unwrap_or(0) as u32, cast["from"][0].as_f64().unwrap_or(0.0) as u32);
        let kind =
            if thing.is_null() { (1 << 30) + hazards.len() as u32 } else { u32::from(name == "indigo_tide") };
        let number = !caster.wrapping_mul(2).wrapping_add(kind).wrapping_add(x.wrapping_mul(64));
        let place = |field| thing.get(field).unwrap_or(&cast["from"]);
        hazards.push(json!({
            "hazard": name, "number": number, "maker": maker(&cast["caster"]), "facing": cast["facing"], "age": cast["age"],
            "from": cast["from"], "at": place("position"), "previous": place("previous"),
        }));
        let visit = |it: &Value| json!({ "number": number, "who": it["who"], "hits": it["hits"], "latest": it["latest"] });
        visits.extend(items(&thing["struck"]).map(visit));
    }
    (fight["hazards"], fight["visits"]) = (hazards.into(), visits.into());
}

fn variables(fighter: &Value) -> Value {
    let all = [("knack", "recoils"), ("knack", "stolen"), ("wiles", "ardour")]
        .map(|(group, name)| (name, &fighter[group][name]));
    all.into_iter().filter(|(_, value)| is_set(value)).map(|pair| json!(pair)).collect()
}

fn statuses(fighter: &Value, maker: &dyn Fn(&Value) -> Value) -> Value {
    let (wiles, soak, batted) = (&fighter["wiles"], &fighter["soak"], &fighter["batted"]);
    let (doing, mut marks) = (&fighter["act"]["Move"], Vec::new());
    for (name, left) in [
        ("doused", &fighter["knack"]["doused"]),
        ("steady", &wiles["steady"]),
        ("slippery", &wiles["unbound"]),
    ] {
        marks.extend(is_set(left).then(|| json!({ "status": name, "time": [left, left] })));
    }
    // One that is not yet drawn loses that again on its next tick.
    let is_netted = fighter["act"]["Reel"]["why"] == "Snared";
    for (name, has) in
        [("sunk", is_set(&wiles["sunk"])), ("drawn", is_set(&wiles["ardour"])), ("netted", is_netted)]
    {
        marks.extend(has.then(|| json!({ "status": name })));
    }
    marks.extend(is_set(&doing["critical"]).then(|| json!({ "status": "critical", "blow": doing["blow"] })));
    marks.extend(soak.is_object().then(|| {
        json!({ "status": "soaked", "age": soak["age"], "time": [soak["left"], soak["left"]], "owner": maker(&soak["by"]) })
    }));
    marks.extend(batted.is_object().then(|| {
        let owner = maker(&batted["by"]);
        let status = hash_on(owner["kind"].as_u64().unwrap_or(0) as u32, "_batted");
        json!({ "status": status, "owner": owner, "way": batted["way"], "blow": batted["blow"] })
    }));
    marks.iter_mut().for_each(|mark| mark["stacks"] = 1.into());
    marks.into()
}
