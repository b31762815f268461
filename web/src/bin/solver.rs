//! The solver on WebAssembly SIMD.

use burn::tensor::Device;
use wasm_bindgen::JsError;

#[path = "../engine.rs"]
mod engine;

async fn device() -> Result<Device, JsError> {
    Ok(Device::flex())
}

fn main() {
    storysum_web::report_panics();
}
