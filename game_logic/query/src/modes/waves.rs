//! What the mode asks of the director for a wave.

use paperwick_api::id::KindId;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::Entrant;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;

use super::night;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// With the boss, if there is one.
    pub count: u32,
    /// No more come while so many stand.
    pub at_once: u32,
    pub spacing: Ticks,
    /// The wave of Vigil whose elites it draws on.
    pub like_wave: u32,
    /// Its kind and tier. It comes first, and the rest are its guards.
    pub boss: Option<(KindId, u32)>,
    pub are_elite: bool,
    /// The share added to the health of each.
    pub extra_health: f32,
    /// Multiplies what they deal.
    pub damage: f32,
    /// What each of the five gets back when it is cleared.
    pub heal: f32,
}

/// For the wave that is on.
pub fn order(fight: &Fight, content: &Content) -> Order {
    if let Contest::Night(night) = &fight.contest {
        return night::order(night, fight, content);
    }
    let (director, wave) = (&content.director, fight.waves.wave);
    let vigil = Order {
        count: director.quota(wave),
        spacing: director.spawn_interval(wave),
        like_wave: wave,
        boss: director.boss_tier(wave).map(|tier| (director.boss.kind, tier)),
        at_once: u32::MAX,
        are_elite: false,
        heal: director.wave_heal,
        extra_health: 0.0,
        // Waves never end, so the Guttered must grow.
        damage: director.damage.at(wave.saturating_sub(1)) as f32,
    };
    let Contest::Siege(state) = &fight.contest else { return vigil };
    let rules = &content.modes.siege;
    let damage = if state.alone { 1.0 } else { rules.damage };
    match rules.waves.get(wave.max(1) as usize - 1).filter(|_| wave < super::last_wave(state, content)) {
        Some(plan) => Order {
            count: plan.count,
            spacing: plan.spawn_millis.ticks(),
            like_wave: plan.like_wave,
            boss: None,
            extra_health: rules.extra_health,
            damage,
            ..vigil
        },
        None => {
            let friends = fight.players().filter(|player| player.team == Team::Warm).count() - 1;
            let extra_health = rules.boss_health_each * friends as f32;
            Order { count: 1, boss: Some((state.boss, 1)), extra_health, damage, ..vigil }
        }
    }
}

/// Who can come, and the wave that their `from_wave` is held against.
pub fn mix<'a>(order: &Order, fight: &Fight, content: &'a Content) -> (&'a [Entrant], u32) {
    let Some(night) = night::of(fight) else { return (&content.director.mix, order.like_wave) };
    let river = night::river(content);
    let (stretch, fights) = river.place(night.scene);
    (&river.stretches[stretch].mix, if night.voyage.has_dawned() { u32::MAX } else { fights + 1 })
}

/// The wave of Vigil at whose pace the Guttered attack.
pub fn like_wave(fight: &Fight, content: &Content) -> u32 {
    night::of(fight).map_or(fight.waves.wave, |night| night::river(content).like_wave.whole_at(night.scene))
}
