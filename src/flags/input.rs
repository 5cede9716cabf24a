//! The flags that say where the numbers are, and how to read them.

use std::path::PathBuf;

use clap::Args;
use minruler::ReadOptions;

use super::style::Style;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// Read a list or a table of up to 16 MiB from this file; - is standard input
    #[arg(long, short)]
    pub file: Option<PathBuf>,
    /// The column to take: its heading, its number from 1, or `all`
    #[arg(long)]
    pub column: Option<String>,
    #[command(flatten)]
    pub style: Style,
    /// The first number says how many follow
    #[arg(long)]
    counted: bool,
    /// The numbers are all the differences of a ruler, negative and zero too
    #[arg(long)]
    signed: bool,
}

impl InputFlags {
    pub(super) fn options_over(&self, base: ReadOptions) -> ReadOptions {
        let options = base.tolerances(true).counted(self.counted).signed(self.signed);
        match &self.column {
            Some(column) => options.column(column),
            None => options,
        }
    }
}
