//! The flags of the picture, and the files that it must not replace.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use minruler::{Picture, Report, Unit};

/// Names that promise another format.
const OTHER_FORMATS: [&str; 8] = ["png", "pdf", "jpg", "jpeg", "gif", "eps", "tiff", "webp"];
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct PictureFlags {
    /// Also draw the ruler in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The heading of the picture, in place of the verdict and its proof
    #[arg(long, value_name = "TEXT", requires = "svg", allow_hyphen_values = true)]
    title: Option<String>,
    /// Draw a template to print at 1:1, taking the lengths in this unit
    #[arg(long, value_name = "UNIT", requires = "svg", value_parser = units())]
    true_scale: Option<Unit>,
}

fn units() -> impl TypedValueParser<Value = Unit> {
    PossibleValuesParser::new(["mm", "cm", "in"]).try_map(|unit| unit.parse::<Unit>())
}

impl PictureFlags {
    /// Catches a mistyped name before a long search, not after it.
    pub fn verify(&self, in_use: &[Option<&Path>]) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let Some(target) = resolve(path) else {
            bail!("cannot write {}: its folder does not exist", path.display());
        };
        if target.is_dir() {
            bail!("cannot write {}: it is a folder", path.display());
        }
        let is_replaced = target.is_file() || !path.exists();
        // The input may also come through a redirection.
        let mut in_use = in_use.iter().flatten().copied().chain([Path::new("/dev/stdin")]);
        if is_replaced && in_use.any(|file| resolve(file).as_ref() == Some(&target)) {
            bail!(
                "--svg {} would overwrite the input or the saved search; give another name",
                path.display()
            );
        }
        Ok(())
    }

    pub fn warning(&self) -> Option<String> {
        let path = self.svg.as_ref()?;
        let extension = path.extension()?;
        let advice = "name it .svg, and convert it with a tool such as rsvg-convert or Inkscape";
        let is_misnamed = OTHER_FORMATS.iter().any(|format| extension.eq_ignore_ascii_case(format));
        is_misnamed.then(|| format!("{} will hold SVG, whatever its name; {advice}", path.display()))
    }

    pub fn draw(&self, report: &dyn Report) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let picture = self.title.iter().fold(report.picture(), Picture::title);
        Ok(self.true_scale.into_iter().fold(picture, Picture::true_scale).save(path)?)
    }
}

/// The one name of the file that `path` leads to, which need not exist yet. None without its folder.
fn resolve(path: &Path) -> Option<PathBuf> {
    let mut path = std::path::absolute(path).ok()?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { break };
        path = path.parent()?.join(target);
    }
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}
