#[cfg(unix)]
mod file;
