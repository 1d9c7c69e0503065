//! Prints events on standard output, one flat JSON object a line.

use std::io::{self, BufWriter, StdoutLock, Write};

use paperwick_api::event::TimedEvent;

pub struct Printer(BufWriter<StdoutLock<'static>>);

impl Printer {
    pub fn to_stdout() -> Self {
        Self(BufWriter::new(io::stdout().lock()))
    }

    pub fn print(&mut self, events: &[TimedEvent]) -> io::Result<()> {
        events.iter().try_for_each(|event| writeln!(self.0, "{}", line(event)))
    }

    /// A line that is no event of the match, in the same form. `fields` is a struct.
    pub fn print_as(&mut self, name: &str, fields: &impl serde::Serialize) -> io::Result<()> {
        writeln!(self.0, "{{\"event\":\"{name}\",{}", &serde_json::to_string(fields)?[1..])
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Rearranges serde's `{"name":{fields}}` as text: a detour through `serde_json::Value` would widen
/// each `f32`, and print 0.1 as 0.10000000149011612.
pub fn line(TimedEvent { tick, event }: &TimedEvent) -> String {
    let tagged = serde_json::to_string(event).expect("an event is plain data");
    let flat = match tagged.split_once(":{") {
        Some((name, fields)) => format!("{},{}", &name[1..], &fields[..fields.len() - 2]),
        None => tagged,
    };
    // A field that the mode does not have is left out.
    let fields: Vec<&str> = flat.split(',').filter(|field| !field.ends_with(":null")).collect();
    format!("{{\"tick\":{},\"event\":{}}}", tick.0, fields.join(","))
}

#[cfg(test)]
mod tests {
    use paperwick_api::event::Event;
    use paperwick_api::id::FighterId;
    use paperwick_api::time::Ticks;

    use super::*;

    #[test]
    fn an_event_is_one_flat_object_with_short_numbers() {
        let at = |event| line(&TimedEvent { tick: Ticks(3), event });
        assert_eq!(
            at(Event::Wave { wave: 1, boss: false }),
            r#"{"tick":3,"event":"wave","wave":1,"boss":false}"#
        );
        assert_eq!(
            at(Event::Rest { id: FighterId(2), x: 0.1, y: 600.0, surface_y: 600.0 }),
            r#"{"tick":3,"event":"rest","id":2,"x":0.1,"y":600.0,"surface_y":600.0}"#
        );
    }
}
