//! The flags of the picture, and the files that it must not replace.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use minruler::{Decimal, Notation, Report, Unit};
use soft_canonicalize::soft_canonicalize;

use crate::flags::style::units;
use crate::store::file;

/// Names that promise another format.
const OTHER_FORMATS: [&str; 8] = ["png", "pdf", "jpg", "jpeg", "gif", "eps", "tiff", "webp"];

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct PictureFlags {
    /// Also draw the ruler in this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// The heading of the picture, in place of the verdict and its proof
    #[arg(long, value_name = "TEXT", requires = "svg", allow_hyphen_values = true)]
    title: Option<String>,
    /// Draw a figure for a paper: dots on an axis, and no heading but --title
    #[arg(long, requires = "svg", conflicts_with = "true_scale")]
    plain: bool,
    /// Draw a template to print at 1:1, taking the lengths in this unit
    #[arg(long, value_name = "UNIT", requires = "svg", value_parser = units())]
    true_scale: Option<Unit>,
    /// The parts that have each length, once the input is read.
    #[arg(skip)]
    pub names: Vec<(Decimal, String)>,
}

/// The name by which to compare files. Some file systems, such as RAM disks on Windows, cannot resolve links.
fn full_name(path: &Path) -> PathBuf {
    soft_canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

impl PictureFlags {
    /// Catches a mistyped name, or a file that cannot be written, before a long search, not after it.
    pub fn verify(&self, in_use: &[Option<&Path>]) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let target = full_name(path);
        if target.parent().is_some_and(|folder| !folder.is_dir()) {
            bail!("cannot write {}: its folder does not exist", path.display());
        }
        if target.is_dir() {
            bail!("cannot write {}: it is a folder", path.display());
        }
        let is_replaced = target.is_file() || !path.exists();
        // The input may also come through a redirection.
        let mut in_use = in_use.iter().flatten().copied().chain([Path::new("/dev/stdin")]);
        if is_replaced && in_use.any(|file| full_name(file) == target) {
            bail!(
                "--svg {} would overwrite the input or the saved search; give another name",
                path.display()
            );
        }
        Ok(file::verify_writable(path)?)
    }

    /// The numbers must not be labelled with one unit, and drawn in another.
    pub fn verify_unit(&self, unit: Option<Unit>) -> Result<()> {
        match (self.true_scale, unit) {
            (Some(scale), Some(unit)) if scale != unit => {
                bail!(
                    "--true-scale is {scale}, but the unit of the numbers is {unit}; use --true-scale {unit}"
                )
            }
            _ => Ok(()),
        }
    }

    pub fn warning(&self) -> Option<String> {
        let path = self.svg.as_ref()?;
        let extension = path.extension()?;
        if !OTHER_FORMATS.iter().any(|format| extension.eq_ignore_ascii_case(format)) {
            return None;
        }
        let advice = "name it .svg, and convert it with a tool such as rsvg-convert or Inkscape";
        Some(format!("{} will hold SVG, whatever its name; {advice}", path.display()))
    }

    pub fn draw(&self, report: &dyn Report, notation: Notation, compare: bool) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let mut picture = report.picture_in(notation);
        if compare {
            picture = picture.compare();
        } else if self.plain {
            picture = picture.plain();
        }
        if let Some(title) = &self.title {
            picture = picture.title(title);
        }
        if let Some(unit) = self.true_scale {
            picture = picture.true_scale(unit).names(self.names.clone());
        }
        Ok(picture.save(path)?)
    }
}
