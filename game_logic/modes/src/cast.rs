//! Who is in a match, and where each begins.

use paperwick_api::event::Role;
use paperwick_api::id::{ArenaId, CourseId, GameId, KindId};
use paperwick_api::input::MAX_PLAYERS;
use paperwick_api::setup::{Guest, MatchSetup, Mode, Side};
use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Arena, Trait};
pub use paperwick_query::modes::playable;
use paperwick_query::modules::Rules;
use paperwick_state::contest::{Contest, Format};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, Facing, Fighter, Team};

/// Fails with the cause if this content cannot play the set-up.
pub fn check(setup: &MatchSetup, content: &Content) -> Result<(), String> {
    if !content.arenas.contains(ArenaId::named(&setup.arena)) {
        let arenas: Vec<Name> = content.arenas.entries().iter().map(|entry| entry.name).collect();
        return among("arena", setup.arena, &arenas);
    }
    if let Some(name) = setup.game {
        among("game", name, &Vec::from_iter(content.games.entries().iter().map(|entry| entry.name)))?;
        let like = content.games[GameId::named(&name)].mode();
        if like != setup.mode || boss(setup, content).is_some() {
            return Err(format!(
                "{name} is played as {}, and with no boss for an opponent",
                <&str>::from(like)
            ));
        }
    }
    let (five, mode) = (playable(content), <&str>::from(setup.mode));
    for fighter in setup.guests.iter().map(|guest| guest.fighter).chain([setup.fighter]) {
        among("playable fighter", fighter, &five)?;
    }
    if setup.trials {
        let count =
            content.courses.get(CourseId::named(&setup.fighter)).map_or(0, |course| course.trials.len());
        if setup.mode != Mode::Tutorial {
            return Err(format!("the trials are played as tutorial, and not as {mode}"));
        } else if setup.wave as usize > count {
            return Err(format!("{} has {count} trials", setup.fighter));
        }
    }
    super::night::check(setup, content)?;
    let room = match setup.mode {
        Mode::Duel if boss(setup, content).is_some() => 1,
        Mode::Vigil | Mode::Duel | Mode::Night => 2,
        Mode::Procession => MAX_PLAYERS,
        Mode::Tutorial | Mode::Practice | Mode::Inkroad => 1,
    };
    if setup.guests.len() >= room {
        return Err(format!("this {mode} has room for {room}, but {} want to play", setup.guests.len() + 1));
    }
    let Some(opponent) = setup.opponent else { return Ok(()) };
    let fits = |name: &Name| match setup.mode {
        Mode::Vigil | Mode::Tutorial | Mode::Inkroad | Mode::Night => false,
        Mode::Duel | Mode::Procession => {
            five.contains(name) || content.kinds[KindId::named(name)].has(Trait::Boss)
        }
        Mode::Practice => true,
    };
    let opponents: Vec<Name> = content.kinds.entries().iter().map(|entry| entry.name).filter(fits).collect();
    if opponents.is_empty() {
        return Err(format!("{mode} has no single opponent"));
    }
    among("opponent", opponent, &opponents)
}

pub fn among(what: &str, name: Name, known: &[Name]) -> Result<(), String> {
    if known.contains(&name) {
        return Ok(());
    }
    let known: Vec<&str> = known.iter().map(Name::as_str).collect();
    Err(format!("there is no {what} named \"{name}\"; the content has: {}", known.join(", ")))
}

/// The opponent, if that is a boss.
pub fn boss(setup: &MatchSetup, content: &Content) -> Option<KindId> {
    let kind = KindId::named(&setup.opponent?);
    content.kinds.get(kind)?.has(Trait::Boss).then_some(kind)
}

/// The one who burns cold, unless the content has since lost it.
pub fn turncoat(setup: &MatchSetup, content: &Content) -> Option<KindId> {
    setup.cold_wick.filter(|name| playable(content).contains(name)).map(|name| KindId::named(&name))
}

fn enlist<'a>(
    fight: &'a mut Fight,
    combat: &Rules,
    content: &Content,
    kind: KindId,
    team: Team,
    driver: Driver,
) -> &'a mut Fighter {
    let fighter = (combat.enlist)(fight, content, kind, Vec2::ZERO);
    (fighter.role, fighter.team, fighter.driver) = (Role::Player, team, driver);
    fighter
}

/// People come first, so that each one's id is its player's number.
pub fn seat_people(
    fight: &mut Fight,
    combat: &Rules,
    setup: &MatchSetup,
    content: &Content,
    team_of: impl Fn(&Guest) -> Team,
) {
    enlist(fight, combat, content, KindId::named(&setup.fighter), Team::Warm, Driver::Player(0));
    for (guest, player) in setup.guests.iter().zip(1..) {
        enlist(fight, combat, content, KindId::named(&guest.fighter), team_of(guest), Driver::Player(player));
    }
}

pub fn enlist_ai<'a>(
    fight: &'a mut Fight,
    combat: &Rules,
    content: &Content,
    kind: KindId,
    team: Team,
) -> &'a mut Fighter {
    let level = match team {
        // The Guttered have no such AI, so better friends would make hard the easiest.
        Team::Warm if matches!(fight.contest, Contest::Siege(_)) => content.modes.allies_at_least,
        Team::Warm => fight.difficulty.max(content.modes.allies_at_least),
        Team::Cold => fight.difficulty,
    };
    enlist(fight, combat, content, kind, team, Driver::ai(level))
}

/// Gives the AI the places left on `team`: to the opponent and the turncoat first, and then to those least seen.
pub fn fill(
    fight: &mut Fight,
    combat: &Rules,
    setup: &MatchSetup,
    content: &Content,
    team: Team,
    size: usize,
) {
    let (five, turncoat) = (playable(content), turncoat(setup, content));
    let asked_for = setup.opponent.filter(|name| five.contains(name)).map(|name| KindId::named(&name));
    while fight.players().filter(|player| player.team == team).count() < size {
        let seen = |kind: KindId, own_side: bool| {
            fight.players().filter(|player| player.kind == kind && (player.team == team) == own_side).count()
        };
        let claim = |kind: KindId| {
            let is_barred = team == Team::Warm && Some(kind) == turncoat;
            let is_due = |wanted| team == Team::Cold && Some(kind) == wanted;
            let is_turncoat_due = is_due(turncoat) && setup.mode == Mode::Procession;
            (is_barred, seen(kind, true), !is_due(asked_for), !is_turncoat_due, seen(kind, false))
        };
        let kinds = || five.iter().map(|name| KindId::named(name));
        let best = kinds().map(claim).min();
        let equals: Vec<_> =
            kinds().filter(|&kind| Some(claim(kind)) == best).map(|kind| (kind, 1.0)).collect();
        let Some(kind) = fight.random.pick(equals.into_iter()) else { return };
        enlist_ai(fight, combat, content, kind, team).cold_lit = team == Team::Cold && Some(kind) == turncoat;
    }
}

/// The Moon wears the first livery and the Sun its own dyes. Whoever would then look like another takes the next that
/// is free.
pub fn dress(fight: &mut Fight, setup: &MatchSetup) {
    let has_sides = matches!(&fight.contest, Contest::Rounds(it) if it.format == Format::Procession);
    let is_moon = |it: &Fighter| has_sides && (it.team == Team::Warm) == (setup.side == Side::Moon);
    for index in 0..fight.fighters.len() {
        let (earlier, [fighter, ..]) = fight.fighters.split_at_mut(index) else { continue };
        let is_taken = |livery: &u8| {
            earlier.iter().any(|it| (it.kind, it.livery, it.cold_lit) == (fighter.kind, *livery, false))
        };
        let chosen = fighter.player().and_then(|player| setup.night.dyes.get(player).copied());
        let usual = (u8::from(is_moon(fighter))..).step_by(1 + usize::from(has_sides));
        let mut choices = chosen.filter(|&dye| dye > 0).into_iter().chain(usual);
        if fighter.role == Role::Player {
            fighter.livery = choices.find(|livery| !is_taken(livery)).unwrap_or(0);
        }
    }
}

/// Stands a fighter on the ground, `offset` from the middle of the arena.
pub fn stand(fighter: &mut Fighter, arena: &Arena, offset: f32, facing: Facing) {
    let position = vec2((arena.width / 2.0 + offset).clamp(0.0, arena.width), arena.ground);
    (fighter.position, fighter.previous, fighter.facing) = (position, position, facing);
}

/// Back to back, as the Guttered come from both sides.
pub fn line_up_in_the_middle(fight: &mut Fight, content: &Content) {
    let (arena, middle) = (&content.arenas[fight.arena], (fight.fighters.len() - 1) as f32 / 2.0);
    for (place, fighter) in fight.fighters.iter_mut().enumerate() {
        let offset = (place as f32 - middle) * content.modes.siege.spacing;
        stand(fighter, arena, offset, Facing::of(offset).unwrap_or_default());
    }
}
