//! Setting the fight up by hand: foes, waves, Flow and the dummy.

use egui::{Button, ComboBox, DragValue, Slider, Ui};
use paperwick_api::Name;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::staging::{Billing, Conduct, DummyStatus, Recruit, Reversal, Staging};

use super::{Subject, heading, theme};
use crate::workbench::time::Order;

pub struct Sandbox {
    pub roster: Vec<Billing>,
    pub dummy: Option<DummyStatus>,
    recruit: Recruit,
    wave: u32,
    flow: u8,
    asked: Vec<Staging>,
    limit: Option<Limit>,
}

/// A kind of match that ignores some staging.
#[derive(Clone, Copy, PartialEq)]
enum Limit {
    Inkroad,
    Rounds,
    Night,
}

impl Limit {
    fn of(setup: &MatchSetup, roster: &[Billing]) -> Option<Self> {
        let has_boss = roster.iter().any(|billing| billing.is_boss && Some(billing.kind) == setup.opponent);
        match setup.mode {
            Mode::Inkroad => Some(Self::Inkroad),
            Mode::Night => Some(Self::Night),
            Mode::Duel | Mode::Procession if !has_boss => Some(Self::Rounds),
            _ => None,
        }
    }

    fn reason(self) -> &'static str {
        match self {
            Self::Inkroad => "In Inkroad only the road brings foes, as each needs its words.",
            Self::Night => {
                "The river sends its own fights. Begin at a later one with --wave, or at one kind with --game."
            }
            Self::Rounds => {
                "Rounds have no waves, and rivals cannot be cleared. For a dummy, choose below what the nearest does."
            }
        }
    }
}

impl Default for Sandbox {
    fn default() -> Self {
        let recruit = Recruit { tier: 1, ..Recruit::default() };
        Self { roster: Vec::new(), dummy: None, recruit, wave: 1, flow: 100, asked: Vec::new(), limit: None }
    }
}

impl Sandbox {
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject) {
        if !subject.time.is_present() {
            ui.colored_label(theme::GOLD, "This is the past. Take over from here, or go to the present.");
        }
        self.limit = subject.game.setup().and_then(|setup| Limit::of(setup, &self.roster));
        if let Some(limit) = self.limit {
            ui.colored_label(theme::GOLD, limit.reason());
        }
        ui.add_enabled_ui(subject.time.is_present(), |ui| {
            ui.add_enabled_ui(self.limit != Some(Limit::Inkroad), |ui| {
                self.foes(ui);
                self.dummy(ui);
            });
            self.player(ui);
        });
        self.asked.drain(..).for_each(|staging| subject.order(Order::Stage(staging)));
    }

    fn button(&mut self, ui: &mut Ui, label: &str, hint: &str, staging: Staging) {
        let is_ignored = matches!(self.limit, Some(Limit::Rounds | Limit::Night))
            && matches!(staging, Staging::Wave(_) | Staging::Dummy(_));
        let button = ui.add_enabled(!is_ignored, Button::new(label));
        self.asked.extend(button.on_hover_text(hint).clicked().then_some(staging));
    }

    fn foes(&mut self, ui: &mut Ui) {
        heading(ui, "Foes");
        let chosen = self.roster.iter().find(|billing| billing.kind == self.recruit.kind);
        let plain = || self.roster.iter().find(|billing| !billing.is_boss && !billing.is_playable);
        let Some(chosen) = chosen.or_else(plain).cloned() else { return };
        self.recruit.kind = chosen.kind;
        self.recruit.tier = self.recruit.tier.min(chosen.titles.len() as u32).max(1);
        self.recruit.elite &= !chosen.is_boss && !chosen.is_playable;
        ui.horizontal(|ui| {
            ComboBox::from_id_salt("kind")
                .width(200.0)
                .selected_text(title(&chosen, self.recruit.tier))
                .show_ui(ui, |ui| {
                    for billing in &self.roster {
                        for tier in 1..=billing.titles.len().max(1) as u32 {
                            let recruit = Recruit { kind: billing.kind, tier, ..self.recruit };
                            ui.selectable_value(&mut self.recruit, recruit, title(billing, tier));
                        }
                    }
                });
            ui.add_enabled(
                !chosen.is_boss && !chosen.is_playable,
                egui::Checkbox::new(&mut self.recruit.elite, "Elite"),
            );
        });
        ui.horizontal(|ui| {
            self.button(ui, "Spawn", "It fights as itself", Staging::Spawn(self.recruit));
            self.button(
                ui,
                "As the dummy",
                "Clears, and stands it before the player",
                Staging::Dummy(self.recruit),
            );
            self.button(
                ui,
                "Clear all",
                "Removes every foe but the match's own rivals, and stops the waves",
                Staging::Clear,
            );
        });
        ui.horizontal(|ui| {
            self.button(ui, "Go to wave", "Clears, and begins that wave", Staging::Wave(self.wave));
            ui.add(DragValue::new(&mut self.wave).range(1..=999).speed(0.1));
        });
    }

    fn dummy(&mut self, ui: &mut Ui) {
        heading(ui, "The dummy");
        if self.dummy.is_none() {
            ui.weak("There is none. A choice here makes one of the nearest foe.");
        }
        let (now, recorded) =
            (self.dummy.map(|dummy| dummy.conduct), self.dummy.map_or(0, |dummy| dummy.recorded.0));
        let mut choice = |ui: &mut Ui, label: &str, conduct| {
            let is_possible = conduct != Conduct::Playback || recorded > 0 || now == Some(Conduct::Record);
            let button = ui.add_enabled(is_possible, Button::new(label).selected(now == Some(conduct)));
            self.asked.extend(button.clicked().then_some(Staging::Conduct(conduct)));
        };
        ui.horizontal(|ui| {
            use Conduct::*;
            [("Stands", Stand), ("Blocks", Block), ("Parries", Parry), ("Fights", Fight)]
                .into_iter()
                .for_each(|(label, conduct)| choice(ui, label, conduct));
        });
        let billing =
            self.dummy.and_then(|dummy| self.roster.iter().find(|it| it.kind == dummy.recruit.kind));
        if let Some(billing) = billing {
            ui.horizontal_wrapped(|ui| {
                ui.label("Repeats");
                billing.attacks.iter().for_each(|&attack| choice(ui, &attack, Conduct::Repeat(attack)));
            });
        }
        ui.horizontal(|ui| {
            choice(ui, "Record", Conduct::Record);
            choice(ui, "Play back", Conduct::Playback);
            ui.weak(match now {
                Some(Conduct::Record) => format!("Your keys drive it: {recorded} ticks"),
                _ => format!("{recorded} ticks on tape"),
            });
        });
        let attacks = billing.map(|billing| billing.attacks.clone()).unwrap_or_default();
        if let Some(status @ DummyStatus { mut mends, .. }) = self.dummy {
            self.surprises(ui, status, &attacks);
            ui.horizontal(|ui| {
                self.button(
                    ui,
                    "Back to marks",
                    "Puts the player and the dummy back, healed",
                    Staging::Reset,
                );
                self.asked.extend(
                    ui.checkbox(&mut mends, "Mends between blows").changed().then_some(Staging::Mend(mends)),
                );
            });
        }
    }

    fn surprises(&mut self, ui: &mut Ui, dummy: DummyStatus, attacks: &[Name]) {
        ui.horizontal(|ui| {
            let another = ui.add_enabled(!dummy.recorded.is_zero(), Button::new("Record another"));
            if another.on_hover_text("Keeps up to five tapes, and plays one at random each time").clicked() {
                self.asked.extend([Staging::ShelveTape, Staging::Conduct(Conduct::Record)]);
            }
            if dummy.shelved > 0 {
                ui.weak(format!("{} tapes", dummy.shelved + 1));
                self.button(
                    ui,
                    "Keep one",
                    "Forgets all but the latest that it played",
                    Staging::ForgetShelvedTapes,
                );
            }
        });
        let name = |reversal| match reversal {
            None => "Nothing".to_owned(),
            Some(Reversal::Tape) => "A tape".to_owned(),
            Some(Reversal::Attack(name)) => name.to_string(),
        };
        ui.horizontal(|ui| {
            ui.label("Reversal")
                .on_hover_text("Done on the first tick that it can, after it is hit or blocks");
            ComboBox::from_id_salt("reversal").width(200.0).selected_text(name(dummy.reversal)).show_ui(
                ui,
                |ui| {
                    let tape = (!dummy.recorded.is_zero()).then_some(Reversal::Tape);
                    let all = tape.into_iter().chain(attacks.iter().copied().map(Reversal::Attack)).map(Some);
                    for reversal in [None].into_iter().chain(all) {
                        let is_chosen =
                            ui.selectable_label(reversal == dummy.reversal, name(reversal)).clicked();
                        self.asked.extend(is_chosen.then_some(Staging::Reversal(reversal)));
                    }
                },
            );
        });
    }

    fn player(&mut self, ui: &mut Ui) {
        heading(ui, "Flow and health");
        ui.horizontal(|ui| {
            ui.add(Slider::new(&mut self.flow, 0..=100));
            self.button(ui, "Set", "Sets Flow, which then drains as usual", Staging::Flow(self.flow));
            self.button(
                ui,
                "Hold",
                "Holds Flow there, with the arts ready",
                Staging::HoldFlow(Some(self.flow)),
            );
            self.button(ui, "Let go", "Stops holding it", Staging::HoldFlow(None));
        });
        self.button(ui, "Heal all", "Full health and fresh posture", Staging::Heal);
    }
}

fn title(billing: &Billing, tier: u32) -> &str {
    billing.titles.get(tier as usize - 1).map_or(&billing.kind, String::as_str)
}
