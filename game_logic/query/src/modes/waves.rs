//! What the mode asks of the director for a wave.

use paperwick_api::id::KindId;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    /// With the boss, if there is one.
    pub count: u32,
    pub spacing: Ticks,
    /// The wave of Vigil whose kinds and elites it draws on.
    pub like_wave: u32,
    /// Its kind and tier. It comes first, and the rest are its guards.
    pub boss: Option<(KindId, u32)>,
    /// The share added to the health of each.
    pub extra_health: f32,
    /// Multiplies what they deal.
    pub damage: f32,
}

/// For the wave that is on.
pub fn order(fight: &Fight, content: &Content) -> Order {
    let (director, wave) = (&content.director, fight.waves.wave);
    let vigil = Order {
        count: director.quota(wave),
        spacing: director.spawn_interval(wave),
        like_wave: wave,
        boss: director.boss_tier(wave).map(|tier| (director.boss.kind, tier)),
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
        },
        None => {
            let friends = fight.players().filter(|player| player.team == Team::Warm).count() - 1;
            let extra_health = rules.boss_health_each * friends as f32;
            Order { count: 1, boss: Some((state.boss, 1)), extra_health, damage, ..vigil }
        }
    }
}
