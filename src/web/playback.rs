//! Where the playhead is. It only chooses which computed frame to show, so the display's rate never becomes dt.

use crate::experiments::Timeline;

/// A longer gap between two frames was a pause, such as a hidden tab.
const LONGEST_GAP_MS: f64 = 250.0;

#[derive(Default)]
pub struct Playback {
    pub playing: bool,
    /// None at the end, where the whole run shows.
    position: Option<f64>,
    last_tick: Option<f64>,
}

impl Playback {
    pub fn frame(&self, last_frame: usize) -> usize {
        self.position.map_or(last_frame, |position| last_frame.min(position as usize))
    }

    pub fn seek(&mut self, frame: usize) {
        *self = Playback { position: Some(frame as f64), ..Playback::default() };
    }

    /// Stepping on from the end starts again.
    pub fn step_forward(&mut self, last_frame: usize) {
        self.seek((self.frame(last_frame) + 1) % (last_frame + 1));
    }

    pub fn toggle(&mut self, last_frame: usize) {
        let frame = self.frame(last_frame);
        let playing = !self.playing;
        self.seek(if playing && frame == last_frame { 0 } else { frame });
        self.playing = playing;
    }

    pub fn tick(&mut self, now: f64, timeline: Timeline) {
        let gap = self
            .last_tick
            .replace(now)
            .map(|last| now - last)
            .filter(|&gap| gap < LONGEST_GAP_MS)
            .unwrap_or(0.0);
        let position =
            self.position.unwrap_or(0.0) + gap / 1000.0 / timeline.seconds * timeline.last_frame as f64;
        self.playing = position < timeline.last_frame as f64;
        self.position = self.playing.then_some(position);
    }
}
