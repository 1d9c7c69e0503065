//! The two functions that egui would otherwise need glibc 2.35 for. Nothing else needs more than 2.34.

#![expect(unsafe_code, reason = "exported symbols, which take the C library's place")]

#[unsafe(no_mangle)]
extern "C" fn hypot(x: f64, y: f64) -> f64 {
    libm::hypot(x, y)
}

#[unsafe(no_mangle)]
extern "C" fn hypotf(x: f32, y: f32) -> f32 {
    libm::hypotf(x, y)
}
