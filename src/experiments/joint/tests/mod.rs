mod figure;
mod model;
mod reading;
