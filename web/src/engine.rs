//! The solver as JavaScript sees it. The module that includes this file supplies the device.

use storysum_shared::Solver;
use storysum_web::json;
use wasm_bindgen::prelude::*;

const PROBE: &str = "Ada has 7 figs and eats 2. How many are left?";

#[wasm_bindgen]
pub struct Engine(Solver);

#[wasm_bindgen]
impl Engine {
    pub async fn load(bundle: Vec<u8>) -> Result<Engine, JsError> {
        Ok(Self(Solver::load(&bundle, &crate::device().await?)?))
    }

    pub async fn solve(&self, text: String) -> Result<String, JsError> {
        json(&self.0.solve(&text).await?)
    }

    pub async fn inspect(&self, text: String) -> Result<String, JsError> {
        json(&self.0.inspect(&text).await?)
    }

    /// Runs only as far as the encoder, and gives the number of tokens.
    pub async fn encode(&self, text: String) -> Result<usize, JsError> {
        Ok(self.0.encode(&text).await?.0.len())
    }

    /// The encoder's output for a fixed problem, then the decoder's attention and probabilities. A
    /// shader that fails validation gives wrong data and no error, so a GPU must match the CPU here.
    pub async fn probe(&self) -> Result<Vec<f32>, JsError> {
        let (_, mut values) = self.0.encode(PROBE).await?;
        values.extend(self.0.inspect(PROBE).await?.first_decision());
        Ok(values)
    }
}
