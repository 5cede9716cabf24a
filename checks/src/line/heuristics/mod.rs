mod arrays;
mod lists;
