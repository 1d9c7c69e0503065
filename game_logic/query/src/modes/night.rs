//! Where the Long Night stands, and what it asks of the other rules.

use paperwick_api::id::{GameId, KindId, LineId};
use paperwick_api::night::{Hand, Stop, Voyage};
use paperwick_api::time::{Millis, Ticks};
use paperwick_api::{Name, Vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Counted, Deed, Line, LineSort, Meeting, Peril, Reach, River};
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Fighter, Team};
use paperwick_state::night::Night;

use super::Order;
use crate::open;

#[inline]
pub fn of(fight: &Fight) -> Option<&Night> {
    if let Contest::Night(night) = &fight.contest { Some(night) } else { None }
}

/// A night neither begins nor survives a reload without one.
pub fn river(content: &Content) -> &River {
    content.river.as_ref().expect("a night is played only on a river")
}

/// The stretch of the fight that comes after so many.
pub fn reach(fights_behind: u32, content: &Content) -> &Reach {
    &river(content).stretches[river(content).place(fights_behind).0]
}

pub fn is_a_boss_next(fights_behind: u32, content: &Content) -> bool {
    river(content).place(fights_behind).1 == reach(fights_behind, content).fights
}

/// Whether the fight that comes after so many is on, or has just been won.
fn is_at_a_fight(night: &Night) -> bool {
    matches!(night.voyage.stop, Stop::Fight | Stop::Won)
}

pub fn meeting<'a>(fight: &Fight, content: &'a Content) -> Option<&'a Meeting> {
    of(fight).and(fight.game).map(|game| &content.games[game].meeting)
}

pub fn peril<'a>(fight: &Fight, content: &'a Content) -> Option<&'a Peril> {
    let night = of(fight).filter(|night| is_at_a_fight(night))?;
    reach(night.scene, content).perils.get(usize::from(night.voyage.channel.peril?))
}

/// The player whose turn it is to take a card. Anyone may choose a channel.
pub fn chooser(night: &Night) -> Option<usize> {
    if let Stop::Prize(player) = night.voyage.stop { Some(player.into()) } else { None }
}

/// Whether the buttons are for the cards or the sunrise, and not for the floats.
pub fn is_between_fights(night: &Night) -> bool {
    !is_at_a_fight(night)
}

/// Where the fight wants this fighter to be, and how near is near enough.
pub fn goal(fight: &Fight, fighter: &Fighter, content: &Content) -> Option<(Vec2, f32)> {
    let goals = meeting(fight, content).filter(|_| fighter.team == Team::Warm)?.goals.iter();
    goals.filter(|it| open::own(it.when.as_ref(), fighter, content) != Some(0.0)).find_map(|goal| {
        let placed = fight.hazards.iter().find(|placed| placed.hazard == goal.hazard)?;
        Some((placed.at, content.hazards[goal.hazard].area.width / 2.0))
    })
}

/// Those of `names` that the content has.
pub fn lines<'a>(
    names: &'a [Name],
    content: &'a Content,
) -> impl Iterator<Item = (LineId, &'a Line)> + Clone {
    names.iter().map(|name| LineId::named(name)).filter_map(|id| Some((id, content.lines.get(id)?)))
}

/// What the lines that `has` holds for rhyme into.
pub fn rhymes<'a>(
    has: impl Fn(LineId) -> bool + 'a,
    content: &'a Content,
) -> impl Iterator<Item = LineId> + 'a {
    let is_made =
        move |line: &Line| matches!(line.sort, LineSort::Rhyme(first, second) if has(first) && has(second));
    content.lines.iter().filter(move |(_, line)| is_made(line)).map(|(id, _)| id)
}

pub fn is_painted(hand: &Hand, line: LineId) -> bool {
    hand.ribs.iter().any(|name| LineId::named(name) == line)
}

/// The line that `line` rhymes with and what the two make, for each rhyme that it is half of.
pub fn partners(line: LineId, content: &Content) -> impl Iterator<Item = (LineId, LineId)> {
    content.lines.iter().filter_map(move |(rhyme, it)| match it.sort {
        LineSort::Rhyme(first, other) | LineSort::Rhyme(other, first) if first == line => {
            Some((other, rhyme))
        }
        _ => None,
    })
}

/// The rhyme that `line` makes with one of a hand's.
pub fn rhyme_with(hand: &Hand, line: LineId, content: &Content) -> Option<LineId> {
    partners(line, content).find(|&(other, _)| is_painted(hand, other)).map(|(_, rhyme)| rhyme)
}

/// How many ribs the vows leave.
pub fn ribs(vows: &[Name], content: &Content) -> usize {
    let taken: usize = lines(vows, content).map(|(_, vow)| usize::from(vow.takes_ribs)).sum();
    usize::from(river(content).ribs).saturating_sub(taken).max(1)
}

/// The share that they add to the score.
pub fn worth(vows: &[Name], content: &Content) -> f32 {
    lines(vows, content).filter_map(|(_, vow)| vow.vow_worth()).sum()
}

/// How far a night has come towards a deed.
pub fn headway(deed: &Deed, voyage: &Voyage, content: &Content) -> u32 {
    let won = || voyage.log.iter().filter(|it| it.channel.prize.is_some());
    let roughest = river(content).dangers.len() - 1;
    let rhymes_of = |hand| rhymes(move |line| is_painted(hand, line), content).count();
    (match deed.count {
        Counted::Fights => voyage.log.len(),
        Counted::Won(game) => {
            won().filter(|it| it.channel.fight.is_some_and(|it| GameId::named(&it) == game)).count()
        }
        Counted::Clean => won().filter(|it| it.is_clean).count(),
        Counted::Rough => won().filter(|it| usize::from(it.channel.danger) == roughest).count(),
        Counted::Parries => voyage.figures.parries as usize,
        Counted::Rhymes => voyage.crew.iter().map(rhymes_of).max().unwrap_or(0),
        Counted::Dawn => usize::from(voyage.has_dawned()) * (1 + voyage.vows.len()),
    }) as u32
}

/// What a night that was put by needs, and the content lacks.
pub fn lacking(voyage: &Voyage, content: &Content) -> Option<Name> {
    let mut written = voyage.crew.iter().flat_map(|hand| &hand.ribs).chain(&voyage.vows);
    let mut fights =
        voyage.only.iter().chain(voyage.channel.fight.iter().filter(|_| voyage.stop == Stop::Fight));
    let is_playable =
        |name: &Name| content.kinds.get(KindId::named(name)).is_some_and(|it| !it.stances.is_empty());
    (voyage.crew.iter().map(|hand| &hand.fighter).find(|name| !is_playable(name)))
        .or_else(|| written.find(|name| !content.lines.contains(LineId::named(name))))
        .or_else(|| fights.find(|name| !content.games.contains(GameId::named(name))))
        .copied()
}

pub(super) fn order(night: &Night, fight: &Fight, content: &Content) -> Order {
    let (river, behind) = (river(content), night.scene);
    let friends = night.voyage.crew.len().saturating_sub(1) as f32;
    let since_dawn = (behind + 1).saturating_sub(river.length()).min(200);
    let weather = river.weather(fight.difficulty).damage * libm::powf(river.after_dawn, since_dawn as f32);
    let usual = Order {
        count: 1,
        at_once: u32::MAX,
        spacing: Ticks::ZERO,
        like_wave: river.like_wave.whole_at(behind),
        boss: None,
        are_elite: false,
        extra_health: 0.0,
        damage: weather,
        heal: 0.0,
    };
    let Some(meeting) = meeting(fight, content) else {
        let boss = &reach(behind, content).boss;
        return Order {
            boss: Some((boss.kind, boss.tier + behind / river.length())),
            extra_health: boss.extra_health + river.company.boss_health * friends,
            damage: weather * boss.damage,
            ..usual
        };
    };
    let danger = river.danger(night.voyage.channel.danger);
    let company = 1.0 + river.company.crowd * friends;
    let count =
        |share: f32| libm::roundf(river.count.at(behind) as f32 * share * danger.crowd * company) as u32;
    Order {
        count: meeting.crowd.map_or(u32::MAX, count),
        at_once: ((river.at_once.at(behind) as f32 * meeting.at_once * company) as u32).clamp(1, 30),
        spacing: Millis(river.spawn_millis.whole_at(behind)).ticks().scaled(meeting.spacing),
        are_elite: meeting.elite,
        extra_health: river.extra_health.at(behind) as f32 + meeting.extra_health,
        damage: weather * danger.damage * river.damage.at(behind) as f32,
        ..usual
    }
}
