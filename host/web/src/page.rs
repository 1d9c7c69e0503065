//! What the page does for the game. None of it may call back before it returns.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PAGE: &str = r#"
export type SoundCall = "set_library" | "set_volumes" | "play";
export interface Page {
  sound(call: SoundCall, message: Uint8Array): void;
  setFullscreen(isWanted: boolean): void;
  wantText(isWanted: boolean): void;
  rumble(pad: number, low: number, high: number, millis: number): void;
  copy(text: string): void;
  download(name: string, bytes: Uint8Array): void;
  keepStep(step: string): void;
  keepFile(path: string, bytes: Uint8Array | undefined): void;
  address(): string | undefined;
  panicked(cause: string): void;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Page")]
    pub type Page;

    #[wasm_bindgen(method)]
    pub fn sound(page: &Page, call: &str, message: Vec<u8>);
    #[wasm_bindgen(method, js_name = setFullscreen)]
    pub fn set_fullscreen(page: &Page, is_wanted: bool);
    #[wasm_bindgen(method, js_name = wantText)]
    pub fn want_text(page: &Page, is_wanted: bool);
    #[wasm_bindgen(method)]
    pub fn rumble(page: &Page, pad: u8, low: f32, high: f32, millis: u32);
    #[wasm_bindgen(method)]
    pub fn copy(page: &Page, text: &str);
    #[wasm_bindgen(method)]
    pub fn download(page: &Page, name: &str, bytes: Vec<u8>);
    /// A change to the saves, to be kept until a transaction has merged it.
    #[wasm_bindgen(method, js_name = keepStep)]
    pub fn keep_step(page: &Page, step: &str);
    /// With no bytes, the file has gone.
    #[wasm_bindgen(method, js_name = keepFile)]
    pub fn keep_file(page: &Page, path: &str, bytes: Option<Vec<u8>>);
    /// Nothing in another site's frame, where a link to it would lead nowhere.
    #[wasm_bindgen(method)]
    pub fn address(page: &Page) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn panicked(page: &Page, cause: &str);
}
