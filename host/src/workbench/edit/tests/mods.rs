//! The panel on a mod, and curves.

use paperwick_mods::Mod;

use super::*;

impl Bench {
    /// Gives the mod's folder too.
    fn on_a_mod(files: &[(&str, &str)]) -> (Self, TempDir) {
        let (mut bench, folder) = (Self::new(), TempDir::new().unwrap());
        for (file, text) in [("mod.ron", r#"(name: "own", version: "1.0.0")"#)].iter().chain(files) {
            crate::workbench::create(&folder.path().join(file), text.as_bytes()).unwrap();
        }
        let source = bench.game.newest_source().with_mods(vec![Mod::read(folder.path()).unwrap()]).unwrap();
        bench.game.update(Update::Amended(source), &mut bench.notices);
        bench.panel = Panel::new(Home::Mod(folder.path().into()));
        bench.frames([]);
        (bench, folder)
    }

    fn set(&mut self, place: &Place, value: &str) {
        self.change(place, value);
        self.frames([]);
        assert_eq!((&self.panel.editor.refusal, self.running(place).as_deref()), (&None, Some(value)));
    }
}

#[test]
fn a_change_to_the_games_own_value_goes_into_the_mods_changes_and_undo_takes_it_out() {
    let (mut bench, folder) = Bench::on_a_mod(&[]);
    let changes = || fs::read_to_string(folder.path().join("changes.ron")).unwrap();
    let (windup, armoured) =
        (place("moves/heron.ron", "wading_1.windup"), place("moves/heron.ron", "wading_1.armoured"));
    bench.set(&windup, "7");
    bench.set(&windup, "8");
    bench.set(&armoured, "true");
    let lines = "        \"moves.wading_1.windup\": 8,\n        \"moves.wading_1.armoured\": true,\n";
    assert_eq!(changes(), format!("(\n    set: {{\n{lines}    }},\n)\n"));
    assert_eq!(bench.saved(&windup).unwrap(), "5");
    (0..3).for_each(|_| bench.key(Modifiers::COMMAND, Key::Z));
    assert_eq!((&*changes(), &*bench.running(&windup).unwrap()), ("(\n    set: {\n    },\n)\n", "5"));
    bench.set(&windup, "8");
    bench.set(&armoured, "true");
    assert_eq!(changes(), format!("(\n    set: {{\n{lines}    }},\n)\n"));
}

#[test]
fn a_value_that_the_mod_wrote_is_changed_where_it_wrote_it() {
    let files = [
        ("statuses/own.ron", "\u{feff}{\r\n    // Mine.\r\n    \"damp\": (lasts: 10),\r\n}\r\n"),
        ("changes.ron", r#"(append: {"arenas.bridge.platforms": [(left: 600, right: 800, y: 400)]})"#),
    ];
    let (mut bench, folder) = Bench::on_a_mod(&files);
    bench.set(&place("statuses/own.ron", "damp.lasts"), "20");
    bench.set(&place("arenas/bridge.ron", "platforms.4.y"), "410");
    for ((file, text), (old, new)) in files.into_iter().zip([("10", "20"), ("400", "410")]) {
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), text.replace(old, new));
    }
    bench.set(&place("fighters/heron.ron", "health"), "88");
}

#[test]
fn a_curve_is_added_given_a_point_and_dragged() {
    let mut bench = Bench::new();
    let curve = place("moves/heron.ron", "wading_1.motion.lunge_curve");
    bench.find("moves heron wading_1 motion");
    for text in ["+", "lunge_curve", "Curve", "More points"] {
        bench.click(bench.text(text));
    }
    assert_eq!(bench.saved(&curve).unwrap(), "[1.0, 1.0, 1.0, 1.0]");
    let point = bench.texts.iter().rfind(|(text, _)| text == "1.0").unwrap().1 + vec2(0.0, 15.0);
    bench.drag(point, point + vec2(0.0, 400.0));
    assert_eq!(bench.saved(&curve).unwrap(), "[1.0, 1.0, 1.0, 0.0]");
}
