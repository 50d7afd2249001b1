//! Maps a slider's whole-numbered positions to round values, and back.

use super::format::to_figures;

#[derive(Clone, Copy)]
pub enum Slider {
    /// Lowest, highest, step.
    Linear(f64, f64, f64),
    Log(f64, f64),
    /// Logarithmic, with one more stop on the left for zero.
    LogFromZero(f64, f64),
}

/// A decade's stops in hundredths: where a stretch starts, the gap in it, and the stops before it.
const STRETCHES: [(f64, f64, f64); 3] = [(100.0, 2.0, 0.0), (200.0, 5.0, 50.0), (500.0, 10.0, 110.0)];
const STOPS_PER_DECADE: f64 = 160.0;

fn stop_of(value: f64) -> f64 {
    let decade = value.log10().floor();
    let hundredths = value / 10f64.powi(decade as i32 - 2);
    let (start, gap, before) =
        *STRETCHES.iter().rfind(|stretch| stretch.0 <= hundredths).unwrap_or(&STRETCHES[0]);
    decade * STOPS_PER_DECADE + before + ((hundredths - start) / gap).round()
}

fn value_of(stop: f64) -> f64 {
    let decade = (stop / STOPS_PER_DECADE).floor();
    let within = stop - decade * STOPS_PER_DECADE;
    let (start, gap, before) =
        *STRETCHES.iter().rfind(|stretch| stretch.2 <= within).unwrap_or(&STRETCHES[0]);
    to_figures((start + gap * (within - before)) * 10f64.powi(decade as i32 - 2), 3)
}

impl Slider {
    pub fn last_position(self) -> f64 {
        self.position(f64::MAX)
    }

    /// The nearest position; a value beyond either end rests there.
    pub fn position(self, value: f64) -> f64 {
        match self {
            Slider::Linear(low, high, step) => ((value.max(low).min(high) - low) / step).round(),
            Slider::Log(low, high) => stop_of(value.max(low).min(high)) - stop_of(low),
            Slider::LogFromZero(..) if value == 0.0 => 0.0,
            Slider::LogFromZero(low, high) => 1.0 + Slider::Log(low, high).position(value),
        }
    }

    pub fn value(self, position: f64) -> f64 {
        match self {
            Slider::Linear(low, _, step) => to_figures(((low / step).round() + position) * step, 9),
            Slider::Log(low, _) => value_of(stop_of(low) + position),
            Slider::LogFromZero(..) if position == 0.0 => 0.0,
            Slider::LogFromZero(low, high) => Slider::Log(low, high).value(position - 1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Slider::*;

    #[test]
    fn every_position_has_its_own_value_and_the_ends_are_the_range() {
        for (slider, ends) in [
            (Log(0.001, 0.5), [0.001, 0.5]),
            (LogFromZero(0.01, 200.0), [0.0, 200.0]),
            (Linear(-2.0, 2.0, 0.05), [-2.0, 2.0]),
        ] {
            assert_eq!([slider.value(0.0), slider.value(slider.last_position())], ends);
            for position in (0..=slider.last_position() as u32).map(f64::from) {
                assert_eq!(slider.position(slider.value(position)), position);
            }
        }
    }

    #[test]
    fn round_values_can_be_reached() {
        let slider = Log(0.001, 1000.0);
        for value in [0.05, 0.1, 0.158, 0.19, 0.2, 16.0, 160.0] {
            assert_eq!(slider.value(slider.position(value)), value);
        }
    }
}
