//! The cues that the rules play by themselves. Moves and blows name theirs in content.

use paperwick_api::id::CueId;

paperwick_api::named_ids!(CueId {
    STEP = "step",
    JUMP = "jump",
    WALL_JUMP = "wall_jump",
    LAND = "land",
    STANCE = "stance",
    TELL_PARRY = "tell_parry",
    TELL_UNBLOCKABLE = "tell_unblockable",
    PARRY = "parry",
    BLOCK = "block",
    SHIELD = "shield",
    DODGE = "dodge",
    POSTURE_BREAK = "posture_break",
    POWDER_MOTH_BURST = "powder_moth_burst",
    SOAK = "soak",
    CREASE_CUT = "crease_cut",
    SHADOWPLAY_END = "shadowplay_end",
    ART_READY = "art_ready",
    ART_REFUSED = "art_refused",
    PIECE_LAND = "piece_land",
    WAVE_BEGIN = "wave_begin",
    WAVE_CLEAR = "wave_clear",
    SPAWN = "spawn",
    BOSS_ARRIVE = "boss_arrive",
    BOSS_PHASE = "boss_phase",
    BOSS_FALL = "boss_fall",
    RANK_UP = "rank_up",
    RANK_DOWN = "rank_down",
    PLAYER_FALL = "player_fall",
});
