//! The solver on WebGPU. It is a module of its own, so that only those who use it download it.

use burn::tensor::Device;
use wasm_bindgen::JsError;

#[path = "../engine.rs"]
mod engine;

async fn device() -> Result<Device, JsError> {
    let device = Device::wgpu_options().init_async().await;
    device.map_err(|error| JsError::new(&format!("WebGPU is not available: {error}")))
}

fn main() {
    storysum_web::report_panics();
}
