mod agreement;
mod lookahead;
mod peeling;
