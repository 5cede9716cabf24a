//! How much room text takes. The font is the viewer's, so the widths are those of a wide one, DejaVu Sans.

/// As a multiple of the size of the font.
fn letter_width(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | 'J' | '.' | ',' | ':' | ';' | '\'' | '/' => 0.34,
        'f' | 'r' | 't' | '-' | '(' | ')' | '!' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        '\0'..='\u{bf}' => 0.84,
        // Chinese, Japanese and Korean, and the widest letters of other alphabets.
        '\u{c0}'..='\u{ffff}' => 1.1,
        // Emoji.
        _ => 1.4,
    }
}

pub fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(letter_width).sum::<f64>()
}

/// Lines of at most this width. They break at spaces, and within a word only if it is wider than a line.
pub fn wrap(text: &str, size: f64, most: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_whitespace() {
        if !line.is_empty() {
            if width(&format!("{line} {word}"), size) <= most {
                line.push(' ');
            } else {
                lines.push(std::mem::take(&mut line));
            }
        }
        for letter in word.chars() {
            if !line.is_empty() && width(&line, size) + size * letter_width(letter) > most {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
    }
    if !line.is_empty() {
        lines.push(line);
    }
    lines
}
