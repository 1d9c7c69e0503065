//! Fits a fight in progress to content that was edited under it.

use paperwick_api::event::Role;
use paperwick_api::id::GameId;
use paperwick_content::Content;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Driver, Fighter, Gauge};
use paperwick_state::mind::EnemyIntent;
use paperwick_state::night::Card;

use crate::{director, open_rules};

/// Drops what the content no longer has, and applies new health and posture to those already fighting.
///
/// Changes nothing if the content is the same. Fails if the fight cannot go on at all.
pub fn reconcile(fight: &mut Fight, content: &Content) -> Result<(), String> {
    if !content.arenas.contains(fight.arena) {
        return Err("its arena is no longer in the content".into());
    }
    // The mode has seated these, and another would slip into the seat of one that was dropped.
    let is_lost = |it: &Fighter| !content.kinds.contains(it.kind) && !fight.staged.visitors.contains(&it.id);
    if fight.fighters.first().is_none_or(|hero| hero.role != Role::Player) || fight.players().any(is_lost) {
        return Err("a player's fighter is no longer in the content".into());
    }
    fight.fighters.retain(|fighter| content.kinds.contains(fighter.kind));
    if matches!(fight.contest, Contest::Siege(siege) if !content.kinds.contains(siege.boss)) {
        return Err("its boss is no longer in the content".into());
    }
    if fight.game.is_some_and(|game| !content.games.contains(game)) {
        return Err("its game is no longer in the content".into());
    }
    if let Contest::Night(night) = &mut fight.contest {
        if content.river.is_none() {
            return Err("night.ron is no longer in the content".into());
        }
        let is_there = |card: &Card| match *card {
            Card::Line(line) => content.lines.contains(line),
            Card::Channel(channel) => {
                channel.fight.is_none_or(|it| content.games.contains(GameId::named(&it)))
            }
            _ => true,
        };
        // The mode deals again.
        if !night.cards.iter().copied().chain(night.covering.map(Card::Line)).all(|card| is_there(&card)) {
            (night.cards, night.covering) = Default::default();
        }
    }
    fight.fighters.iter_mut().for_each(|fighter| refit(fighter, content));
    fight
        .projectiles
        .retain(|shot| content.projectiles.contains(shot.kind) && content.kinds.contains(shot.owner_kind));
    fight.hazards.retain(|it| {
        content.hazards.contains(it.hazard) && it.maker.is_none_or(|by| content.kinds.contains(by.kind))
    });
    let ground = content.arenas[fight.arena].ground;
    for fighter in fight.fighters.iter_mut().filter(|it| it.is_grounded()) {
        fighter.locomotion.on_platform = fighter.position.y < ground;
    }
    fight.tally.hurts.retain(|hurt| content.kinds.contains(hurt.by));
    fight.tally.felled_by.take_if(|kind| !content.kinds.contains(*kind));
    Ok(())
}

fn refit(fighter: &mut Fighter, content: &Content) {
    let kind = &content.kinds[fighter.kind];
    if fighter.active_move().is_some_and(|active_move| !content.moves.contains(active_move.of)) {
        fighter.act = Act::Free;
    }
    fighter.inputs.chain.take_if(|next| !content.moves.contains(*next));
    fighter.inputs.fork.take_if(|(of, _)| !content.moves.contains(*of));
    fighter.marks.statuses.retain(|it| content.statuses.contains(it.status));
    for mark in &mut fighter.marks.statuses {
        mark.owner.take_if(|by| !content.kinds.contains(by.kind));
        mark.flags = open_rules::flags_of(&content.statuses[mark.status]);
    }
    fighter.marks.lines.retain(|line| content.lines.contains(*line));
    fighter.marks.variables.retain(|(id, _)| content.variables.contains(*id));
    fighter.stance = fighter.stance.min(kind.stances.len().saturating_sub(1));
    if let Driver::Mind(mind) = &mut fighter.driver
        && matches!(mind.intent, EnemyIntent::Close { technique, .. } if usize::from(technique) >= kind.techniques.len())
    {
        mind.intent = EnemyIntent::Circle;
    }
    let (health, posture) = director::full_strength(fighter, content);
    rescale(&mut fighter.health, health);
    rescale(&mut fighter.posture, posture);
}

fn rescale(gauge: &mut Gauge, most: f32) {
    if gauge.most != most {
        *gauge = Gauge { now: gauge.share() * most, most };
    }
}
