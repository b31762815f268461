//! `storysum train`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::options::DeviceName;
use crate::preset::Preset;
use crate::train::{Job, train};

#[derive(clap::Args)]
#[command(after_help = "Example:
  storysum train --preset mawps-fold0 --set objective.contrastive=off --out runs/plain")]
pub struct TrainArgs {
    /// A built-in preset (english, mawps-fold0) or a TOML file
    #[arg(long, value_name = "NAME")]
    preset: String,
    /// Change one setting of the preset
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The folder of data sets
    #[arg(long, value_name = "DIR", default_value = "data")]
    data: PathBuf,
    /// The run's folder [default: runs/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop after this step, keeping the whole run's schedule
    #[arg(long, value_name = "N")]
    max_steps: Option<usize>,
    /// Carry on from the last checkpoint in the run's folder
    #[arg(long)]
    resume: bool,
    #[arg(long, value_enum, default_value_t)]
    device: DeviceName,
}

impl TrainArgs {
    pub fn run(self) -> Result<()> {
        let name = Path::new(&self.preset).file_stem().unwrap_or_default();
        train(&Job {
            preset: Preset::load(&self.preset, &self.set)?,
            out: self.out.unwrap_or_else(|| Path::new("runs").join(name)),
            data: self.data,
            device: self.device.open()?,
            max_steps: self.max_steps,
            resume: self.resume,
        })
    }
}
