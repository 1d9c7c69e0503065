//! `paperwick moves`: a fighter's frame data.

use std::io::{self, Write};

use anyhow::Result;
use paperwick_api::Name;
use paperwick_api::id::{KindId, MoveId};
use paperwick_api::setup::MatchSetup;
use paperwick_app::exit::Usage;
use paperwick_content::Content;
use paperwick_content::schema::Move;
use paperwick_linked::MODULES;
use paperwick_session::frame_data::{self, Advantage, Answer};

use super::columns::{Align, columns};
use crate::cli::{Globals, name};

const HEADS: [&str; 14] = [
    "move", "windup", "active", "recovery", "total", "cooldown", "damage", "posture", "reach", "hit",
    "block", "parry", "cancel", "notes",
];
const LEGEND: &str = "Times are ticks. Under hit, block and parry: how much sooner than the defender the attacker \
    is free,\nif the blow meets on its first active tick and is not cancelled; `lands` if that does not stop it.\n\
    Under cancel: the tick, from 0, from which any action cuts the move short.\n";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Any kind in the content's fighters folder
    #[arg(value_parser = name)]
    fighter: Name,
    /// Whom the blows meet [default: heron]
    #[arg(long, value_parser = name)]
    opponent: Option<Name>,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let content = &globals.source()?.open()?.content;
    let opponent = args.opponent.unwrap_or(MatchSetup::default().fighter);
    let pair = [kind(args.fighter, content)?, kind(opponent, content)?];
    if pair.iter().all(|&kind| content.kinds[kind].stances.is_empty()) {
        return Err(
            Usage(format!("--opponent: {} and {opponent} never fight each other", args.fighter)).into()
        );
    }
    let mut rows = vec![HEADS.map(String::from).to_vec()];
    for id in frame_data::moves_of(pair[0], content) {
        rows.push(row(id, pair, content).map_err(anyhow::Error::msg)?);
    }
    let is_text = |column| column == 0 || column == HEADS.len() - 1;
    let table = columns(&rows, |column| if is_text(column) { Align::Left } else { Align::Right });
    Ok(write!(io::stdout(), "{} against {opponent}\n\n{table}\n{LEGEND}", args.fighter)?)
}

fn kind(name: Name, content: &Content) -> Result<KindId, Usage> {
    let kinds = content.kinds.entries();
    kinds.iter().find(|kind| kind.name == name).map(|kind| kind.id).ok_or_else(|| {
        let known: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
        Usage(format!("there is no fighter \"{name}\"; the game has: {}", known.join(", ")))
    })
}

fn row(id: MoveId, pair: [KindId; 2], content: &Content) -> Result<Vec<String>, String> {
    let action = &content.moves[id];
    let shot = action.projectile().map(|id| &content.projectiles[id]);
    let hit = action.hit.as_ref().map(|hit| (&hit.blow, hit.area.reach()));
    let harm = hit.or(shot.map(|shot| (&shot.blow, shot.speed * shot.life.seconds())));
    let ticks = [action.windup, action.active, action.recovery, action.length(), action.cooldown];

    let mut row = vec![content.moves.name(id).to_string()];
    row.extend(ticks.map(|ticks| ticks.0.to_string()));
    row.extend(harm.map_or(["-"; 3].map(String::from), |(blow, reach)| {
        [blow.damage, blow.posture, reach.round()].map(|value| value.to_string())
    }));
    for answer in [Answer::Nothing, Answer::Block, Answer::Parry] {
        row.push(match frame_data::advantage(content, &MODULES, pair, id, answer)? {
            Advantage::Ticks(0) => "0".into(),
            Advantage::Ticks(ticks) => format!("{ticks:+}"),
            Advantage::Pierces => "lands".into(),
            Advantage::Varies => "-".into(),
        });
    }
    let recovers = action.windup + action.active;
    let cancel = action.cancel_from.map_or(recovers, |from| from.min(recovers));
    let can_cancel = !content.kinds[pair[0]].stances.is_empty() && cancel < action.length();
    row.push(if can_cancel { cancel.0.to_string() } else { "-".into() });
    let blow = harm.map(|(blow, _)| blow);
    let flags = [
        (blow.is_some_and(|blow| blow.heavy), "heavy"),
        (blow.is_some_and(|blow| blow.unblockable), "unblockable"),
        (blow.is_some_and(|blow| blow.breaks_guard), "breaks guard"),
        (blow.is_some_and(|blow| !blow.snares.is_zero()), "snares"),
        (shot.is_some(), "shot"),
        (action.armoured, "armoured"),
    ];
    let flags = flags.into_iter().filter(|&(holds, _)| holds).map(|(_, flag)| flag.to_owned());
    row.push(flags.chain(notes(action, content)).collect::<Vec<_>>().join(", "));
    Ok(row)
}

fn notes(action: &Move, content: &Content) -> impl Iterator<Item = String> {
    let name = move |id| content.moves.name(id);
    let notes = [
        (!action.invulnerable.is_zero()).then(|| format!("invulnerable {}", action.invulnerable.0)),
        (action.exposed != 1.0).then(|| format!("exposed x{}", action.exposed)),
        action.next.map(|next| format!("chains to {}", name(next))),
        action.charge.map(|charge| format!("held for {} or {}", name(charge.early), name(charge.full))),
        action.then.map(|then| format!("then {}", name(then))),
        action.landing.map(|landing| format!("lands as {} or {}", name(landing.soft), name(landing.hard))),
    ];
    let boxes = action.more_hits.iter().map(|hit| format!("also hits for {}", hit.blow.damage));
    let branches = action.branches.iter().map(move |branch| format!("branches to {}", name(branch.perform)));
    boxes.chain(notes.into_iter().flatten()).chain(branches)
}
