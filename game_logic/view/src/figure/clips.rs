//! The clips that the game plays by itself. Moves and rigs name theirs in content.

use paperwick_api::id::ClipId;

paperwick_api::named_ids!(ClipId {
    WALK = "walk",
    WALK_BACK = "walk_back",
    RUN = "run",
    SPRINT = "sprint",
    SEARCH = "search",
    TURN = "turn",
    JUMP = "jump",
    FALL = "fall",
    LAND = "land",
    WALL_SLIDE = "wall_slide",
    GUARD = "guard",
    PARRY = "parry",
    BLOCKED = "blocked",
    HURT = "hurt",
    BATTED = "batted",
    DEFLECTED = "deflected",
    BROKEN = "broken",
    BOUND = "bound",
    REKINDLE = "rekindle",
    ARRIVE = "arrive",
    FALLEN = "fallen",
    STRICKEN = "stricken",
    PASTED = "pasted",
    TACKED = "tacked",
    COLLAPSE = "collapse",
    RUN_THROUGH = "run_through",
    STAKED = "staked",
});
