//! Dragging on a fighter.

use paperwick_api::handles::{Handle, Handles, Layer, Reach};
use paperwick_api::input::{Action, Input};
use paperwick_api::output::Output;
use paperwick_api::staging::{Recruit, Staging};

use super::*;

impl Bench {
    /// Heron, held on the first active tick of her first cut.
    fn cutting() -> Self {
        let mut bench = Self::new();
        let windup = bench.saved(&place("moves/heron.ron", "wading_1.windup")).unwrap().parse().unwrap();
        bench.play(1, None);
        bench.play(1, Some(Action::Attack));
        bench.play(windup, None);
        bench
    }

    fn play(&mut self, ticks: u32, press: Option<Action>) {
        let mut input = Input::default();
        press.into_iter().for_each(|action| input.players[0].press(action));
        (0..ticks).for_each(|_| _ = self.game.step(&input, &mut Output::default(), &mut self.notices));
        self.frames([]);
    }

    fn handles(&mut self) -> Handles {
        self.game.logic().handles(&Reach::default()).unwrap()
    }

    fn handle(&mut self, name: &str) -> Pos2 {
        let at = self.handles().handles.iter().find(|handle| handle.name == name).unwrap().at;
        pos2(at.x, at.y)
    }

    fn number(&self, path: &str) -> f32 {
        self.saved(&place("moves/heron.ron", path)).unwrap().parse().unwrap()
    }
}

#[test]
fn dragging_a_phases_end_and_a_boxs_side_changes_just_those_values() {
    let mut bench = Bench::cutting();
    let read = |bench: &Bench| {
        ["windup", "recovery", "hit.area.y", "hit.area.height"]
            .map(|it| bench.number(&format!("wading_1.{it}")))
    };
    let [windup, recovery, y, height] = read(&bench);
    let end = bench.handle("recovery");
    bench.drag(end, end + vec2(21.0, 5.0));
    let top = bench.handle("hit box top") + vec2(3.0, 3.0);
    bench.drag(top, top + vec2(9.0, -30.0));
    assert_eq!(read(&bench), [windup, recovery + 3.0, y - 30.0, height + 30.0]);
    assert_eq!(bench.panel.editor.undo.len(), 2);
}

#[test]
fn every_handle_follows_the_pointer_and_undo_gives_back_every_byte() {
    let mut bench = Bench::cutting();
    let (files, handles) = (Source::read(Some(bench.folder.path())).unwrap(), bench.handles().handles);
    assert!(handles.len() > 22, "{handles:?}");
    // Handles of two layers may lie on one another, so each layer is shown alone.
    let switches =
        [("Boxes", &[Layer::Hit, Layer::Body][..]), ("Pose", &[Layer::Pose]), ("Rig", &[Layer::Rig])];
    ["Phases", "Boxes", "Pose"].into_iter().for_each(|switch| bench.click(bench.text(switch)));
    for (switch, layers) in switches {
        bench.click(bench.text(switch));
        for Handle { name, at, layer } in handles.iter().filter(|handle| layers.contains(&handle.layer)) {
            let (from, to) = (pos2(at.x, at.y), pos2(at.x + 8.0, at.y - 7.0));
            bench.button(from, true);
            bench.button(to, false);
            let miss = bench.handle(name).distance(to);
            let is_free = *layer == Layer::Rig || ["hip", "hit box"].contains(&name.as_str());
            assert!(miss < if is_free { 1.5 } else { from.distance(to) }, "{name} misses by {miss}");
            bench.key(Modifiers::COMMAND, Key::Z);
            assert!(Source::read(Some(bench.folder.path())).unwrap() == files, "{name}");
        }
        bench.click(bench.text(switch));
    }
}

#[test]
fn a_drag_keeps_to_its_move_and_its_place_while_the_fight_goes_on() {
    let mut bench = Bench::cutting();
    let (side, width) = (bench.handle("hit box reach"), bench.number("wading_1.hit.area.width"));
    bench.button(side, true);
    bench.play(60, Some(Action::Left));
    bench.button(side + vec2(25.0, 0.0), false);
    assert_eq!(bench.number("wading_1.hit.area.width"), width + 25.0);
}

#[test]
fn a_click_that_is_over_within_a_frame_picks_a_fighter() {
    let mut bench = Bench::new();
    let tatter = Recruit { kind: "tatter".try_into().unwrap(), elite: false, tier: 1 };
    let input = Input { staging: vec![Staging::Dummy(tatter)], ..Input::default() };
    bench.game.step(&input, &mut Output::default(), &mut bench.notices);
    bench.play(90, None);
    assert!(bench.says("heron 0"));
    let [one, other] = bench.handles().fighters[1].body;
    let (pos, modifiers) = (pos2(one.x, one.y).lerp(pos2(other.x, other.y), 0.5), Modifiers::NONE);
    let button = |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
    bench.frames_of([vec![Event::PointerMoved(pos), button(true), button(false)]]);
    assert!(bench.says("tatter 1"), "{:?}", bench.texts);
}
