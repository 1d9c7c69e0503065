//! The synthesiser, the band and the mixer.
