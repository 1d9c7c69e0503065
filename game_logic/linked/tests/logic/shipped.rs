//! The content that ships: its fixed numbers, and what all its blows must have.
//!
//! The rules are tested on content that is never retuned, so a retune fails only the test that holds its number.

use std::sync::LazyLock;

use paperwick_api::event::Event;
use paperwick_api::id::{CueId, MoveId};
use paperwick_api::source::SourceFile;
use paperwick_content::Content;
use paperwick_content::schema::{Effect, Sort};
use paperwick_ron::{Document, Kind};
use paperwick_state::fighter::Act;

use crate::bout::{Bout, files_in, load};

pub const FIVE: [&str; 5] = ["heron", "minnow", "cricket", "catfish", "magpie"];

pub static SHIPPED_FILES: LazyLock<Vec<SourceFile>> = LazyLock::new(|| files_in("content/data"));
/// With the fencer, the dummy and the yard beside it.
pub static SHIPPED: LazyLock<Content> =
    LazyLock::new(|| load(&[SHIPPED_FILES.clone(), files_in("tests/fixtures")].concat()));

/// Each fixed value under `fields` of `file`. The released content has them, and
/// the rules' own tests play them from there.
#[track_caller]
fn assert_fixed(file: &str, fields: &[&str]) {
    let read = |files: &[SourceFile]| {
        Document::parse(&files.iter().find(|it| it.path == file).unwrap().bytes).unwrap()
    };
    let fixed = read(&crate::bout::released_files());
    let shipped = read(&SHIPPED_FILES);
    let mut faults = Vec::new();
    for field in fields {
        let whole = fixed
            .find(&field.split('.').collect::<Vec<_>>())
            .unwrap_or_else(|| panic!("{file} never had {field}"));
        for wanted in whole.extent().map(|index| fixed.value(index)).filter(|value| !value.is_group()) {
            let path = wanted.path();
            let found = shipped.find(&path);
            let is_same = found.is_some_and(|found| match wanted.kind() {
                Kind::Number => found.number() == wanted.number(),
                _ => found.source() == wanted.source(),
            });
            if !is_same {
                let (line, value) = found.map_or((1, "missing"), |found| (found.line(), found.source()));
                faults.push(format!(
                    "content/data/{file}:{line}: {} is {value}, but is fixed at {}",
                    path.join("."),
                    wanted.source()
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn flow_ranks_and_score_keep_their_fixed_numbers() {
    assert_fixed("rules.ron", &["flow", "ranks", "score.per_rank", "score.per_combo"]);
}

#[test]
fn the_parry_windows_keep_their_fixed_numbers() {
    assert_fixed("rules.ron", &["easy.parry_window", "medium.parry_window", "hard.parry_window"]);
}

#[test]
fn hit_stop_is_from_60_to_120_ms() {
    let stop = &SHIPPED.rules.hit_stop;
    for (field, ticks) in [
        ("light", stop.light.0),
        ("heavy", stop.heavy.0),
        ("parry", stop.parry.0),
        ("finisher", stop.finisher.0),
    ] {
        assert!(
            (4..=7).contains(&ticks),
            "content/data/rules.ron: hit_stop.{field} is {ticks}, but must be from 4 to 7"
        );
    }
}

#[test]
fn the_arts_keep_their_fixed_numbers() {
    for (art, fields) in [
        ("kitestring", "speed blow.damage later_damage bind"),
        ("powder_moth", "speed flutter flutter_rate radius falloff blow.damage"),
        (
            "indigo_tide",
            "life height first_share growth blow.damage hits apart soak_damage soak_every soak_lasts",
        ),
        ("crease", "casting.needs_flow"),
    ] {
        fields.split(' ').for_each(|field| assert_fixed("arts.ron", &[&format!("{art}.{field}")]));
    }
}

#[test]
fn waves_bosses_and_tokens_keep_their_fixed_numbers() {
    assert_fixed("director.ron", &["count", "spawn_millis", "melee_tokens", "ranged_tokens"]);
    assert_fixed(
        "director.ron",
        &["boss.every", "boss.health", "boss.posture", "boss.guards", "boss.escorts"],
    );
    assert_fixed("finishers.ron", &["surface_slack"]);
}

#[test]
fn every_blow_that_can_land_has_shake_and_rumble() {
    let of_moves = SHIPPED.moves.iter().filter_map(|(_, action)| action.hit.as_ref()).map(|hit| hit.blow);
    let of_shots = SHIPPED.projectiles.iter().flat_map(|(_, shot)| [shot.blow, shot.returned_blow]);
    let of_arts = Vec::from_iter(SHIPPED.all_rules().filter_map(|rule| {
        rule.find(&|it| {
            if let Effect::Strike(_, blow, manner) = it {
                (manner.sort != Sort::Sap).then_some(*blow)
            } else {
                None
            }
        })
    }));
    assert!(of_arts.len() >= 4);
    for blow in of_moves.chain(of_shots).chain(of_arts) {
        let cue = &SHIPPED.cues[blow.cue];
        assert!(
            cue.trauma > 0.0 && cue.rumble.is_some() && blow.knockback.length() + blow.stun.0 as f32 > 0.0,
            "{blow:?}"
        );
    }
}

#[test]
fn every_enemy_attack_has_its_tell_at_least_24_ticks_ahead() {
    let enemies = SHIPPED.kinds.entries().iter().filter(|kind| kind.value.mind.is_some());
    for (kind, technique) in
        enemies.flat_map(|kind| kind.value.techniques.iter().map(move |it| (kind.name, it)))
    {
        let mut bout = Bout::staged(&SHIPPED, "heron").against(&kind, 150.0);
        bout.input.invincible = true;
        bout.enemy_begins(&SHIPPED.moves.name(technique.perform))
            .wait(1)
            .until(|bout| bout.enemy(1).act == Act::Free);
        let begun = bout.find(|_, event| match event {
            Event::Move { name, .. } => {
                Some(&SHIPPED.moves[MoveId::named(&name)]).filter(|action| action.is_attack())
            }
            _ => None,
        });
        let tells = ["tell_parry", "tell_unblockable"].map(CueId::named);
        let told: Vec<_> =
            bout.moments.iter().map(|moment| moment.cue).filter(|cue| tells.contains(cue)).collect();
        let due: Vec<_> = begun.iter().map(|action| tells[usize::from(action.is_unblockable())]).collect();
        assert_eq!(told, due, "{kind}");
        assert!(begun.iter().all(|action| action.windup.0 >= 24), "{kind}");
    }
}
