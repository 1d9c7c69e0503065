//! Which type each file is read into, and which page describes it.

pub struct Page {
    pub file: &'static str,
    pub title: &'static str,
    /// A folder of the source. Of two types with one name, the root is the one nearer to it.
    pub near: &'static str,
    /// A path in `content/data` and its type. A folder ends in `/`, and its type is that of one entry.
    ///
    /// A line whose type is not in the source is passed over, unless the game loads that path.
    pub roots: &'static [(&'static str, &'static str)],
}

/// The game writes these and nobody else does, so their page has no defaults.
pub const EVENTS: &str = "events.md";

/// A type that several pages use is described on the first of them.
pub const PAGES: &[Page] = &[
    Page {
        file: "fighters.md",
        title: "Fighters, moves, arenas and open rules",
        near: "content/rules",
        roots: &[
            ("fighters/", "Kind"),
            ("moves/", "Move"),
            ("projectiles/", "Projectile"),
            ("arenas/", "Arena"),
            ("cues/", "Cue"),
            ("statuses/", "Status"),
            ("variables/", "Variable"),
            ("hazards/", "Hazard"),
            ("templates/", "paperwick_base::Template"),
            ("games/", "Game"),
        ],
    },
    Page {
        file: "match.md",
        title: "The rules of a match",
        near: "content/rules",
        roots: &[
            ("rules.ron", "Rules"),
            ("director.ron", "Director"),
            ("modes.ron", "Modes"),
            ("arts.ron", "Arts"),
            ("finishers.ron", "Finishers"),
            ("rivals.ron", "Rivals"),
            ("bots.ron", "Bots"),
        ],
    },
    Page {
        file: "night.md",
        title: "The Long Night",
        near: "content/rules",
        roots: &[("night.ron", "River"), ("lines/", "Line")],
    },
    Page {
        file: "art.md",
        title: "Shapes and scenery",
        near: "content/animation/src/look",
        roots: &[
            ("shapes/", "Shape"),
            ("scenery/", "Scenery"),
            ("picture.ron", "Picture"),
            ("dawn.ron", "Dawn"),
        ],
    },
    Page {
        file: "figures.md",
        title: "Rigs and clips",
        near: "content/animation/src/figure",
        roots: &[("rigs/", "Rig"), ("clips/", "Clip"), ("figures.ron", "Manner")],
    },
    Page {
        file: "effects.md",
        title: "Effects",
        near: "content/animation/src/effect",
        roots: &[
            ("effects/", "Effect"),
            ("show/stock.ron", "BTreeMap<String, Vec<Emitter>>"),
            ("show/props.ron", "Props"),
            ("show/ranks.ron", "RankSigns"),
            ("show/staging.ron", "Staging"),
        ],
    },
    Page {
        file: "sound.md",
        title: "Sound and music",
        near: "game_logic/api/src/audio",
        roots: &[
            ("sounds/", "Sound"),
            ("instruments/", "Instrument"),
            ("materials/", "Material"),
            ("music/", "WrittenTheme"),
            ("stingers/", "WrittenStinger"),
            ("band.ron", "WrittenBand"),
            ("band_hours.ron", "BandHours"),
            ("mix.ron", "Mix"),
        ],
    },
    Page {
        file: "interface.md",
        title: "Menus, Practice and the tutorial",
        near: "content/look/src/interface",
        roots: &[
            ("interface/words.ron", "Words"),
            ("interface/company.ron", "Company"),
            ("interface/guide.ron", "Guide"),
            ("interface/achievements.ron", "Vec<Achievement>"),
            ("interface/style.ron", "Style"),
            ("practice.ron", "Practice"),
            ("tutorial.ron", "Tutorial"),
            ("trials/", "Course"),
        ],
    },
    Page {
        file: "inkroad.md",
        title: "Inkroad",
        near: "content/src/inkroad",
        roots: &[
            ("inkroad/road.ron", "Vec<Stretch>"),
            ("inkroad/foes.ron", "BTreeMap<Name, FoePlan>"),
            ("inkroad/kit.ron", "Kit"),
            ("inkroad/rules.ron", "TypingRules"),
            ("inkroad/signs.ron", "Signs"),
            ("inkroad/words.ron", "Themes"),
            ("inkroad/cast.ron", "Cast"),
        ],
    },
    // The files from here on are not in `content/data`.
    Page {
        file: "expressions.md",
        title: "What an expression can ask",
        near: "content/base/src/expression",
        roots: &[("By itself", "Moment"), ("Of a fighter", "Attribute"), ("After seen.", "Sense")],
    },
    Page {
        file: "mods.md",
        title: "A mod's own files",
        near: "content/mods",
        roots: &[("mod.ron", "Manifest"), ("changes.ron", "Changes")],
    },
    Page {
        file: "saves.md",
        title: "Settings and saves",
        near: "game_logic/api/src/profile",
        roots: &[
            ("settings.json", "Settings"),
            ("controls.json", "Controls"),
            ("records.json", "Records"),
            ("progress.json", "Progress"),
        ],
    },
    Page { file: EVENTS, title: "Events", near: "game_logic/api", roots: &[("An event", "Event")] },
    Page {
        file: "scenarios.md",
        title: "Scenarios",
        near: "content/src/scenario",
        roots: &[("A scenario", "Scenario")],
    },
];

/// Types that are written as one plain value, in a designer's words.
pub fn plain(name: &str) -> Option<&'static str> {
    Some(match name {
        "bool" => "true or false",
        "f32" | "f64" => "number",
        "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" | "i64" => "whole number",
        "char" => "letter",
        "String" | "ArrayString" | "str" => "text",
        "Name" => "name",
        "BareName" => "name with no quotes",
        "Curve" => "list of 2 to 6 multipliers",
        "PathBuf" => "path",
        "Ticks" => "ticks",
        "Millis" => "ms",
        "Vec2" => "(x, y)",
        "Rgba" => "colour",
        "FighterId" => "fighter's id",
        "Value" | "IgnoredAny" => "any value",
        "Map" => "map from text to any value",
        "Day" => "date, like `\"2026-07-14\"`",
        "Checksum" => "16 hex digits",
        "Version" => "version, like `\"1.0.0\"`",
        "VersionReq" => "range of versions, like `\">=1.0\"`",
        _ => return None,
    })
}
