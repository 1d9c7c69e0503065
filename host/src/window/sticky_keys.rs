//! Five dashes on Shift would open Windows' Sticky Keys dialog, and a long sprint that of Filter Keys.

/// Turns those two shortcuts off while the window has the focus, unless the player uses what they turn on.
#[derive(Default)]
pub struct Shortcuts {
    /// For each: the flags to put back.
    suspended: Option<[Option<u32>; 2]>,
}

/// The same bits in both features' flags.
const IN_USE: u32 = 0x1;
const HAS_SHORTCUT: u32 = 0x4;

fn without_shortcut(flags: u32) -> Option<u32> {
    (flags & (IN_USE | HAS_SHORTCUT) == HAS_SHORTCUT).then_some(flags & !HAS_SHORTCUT)
}

impl Shortcuts {
    pub fn suspend(&mut self, has_focus: bool) {
        if has_focus && self.suspended.is_none() {
            self.suspended = Some(system::FEATURES.map(|change| change(&without_shortcut)));
        } else if !has_focus && let Some(suspended) = self.suspended.take() {
            for (change, flags) in system::FEATURES.into_iter().zip(suspended) {
                change(&|_| flags);
            }
        }
    }
}

impl Drop for Shortcuts {
    fn drop(&mut self) {
        self.suspend(false);
    }
}

/// Gives a feature's flags to the function, and sets any that it returns. If it did, returns the old ones.
type Change = fn(&dyn Fn(u32) -> Option<u32>) -> Option<u32>;

#[cfg(windows)]
#[expect(unsafe_code, reason = "calls Windows")]
mod system {
    use windows_sys::Win32::UI::Accessibility::{FILTERKEYS, STICKYKEYS};
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        SPI_GETFILTERKEYS, SPI_GETSTICKYKEYS, SPI_SETFILTERKEYS, SPI_SETSTICKYKEYS, SystemParametersInfoW,
    };

    pub const FEATURES: [super::Change; 2] = [
        |new| change::<{ size_of::<STICKYKEYS>() / 4 }>([SPI_GETSTICKYKEYS, SPI_SETSTICKYKEYS], new),
        |new| change::<{ size_of::<FILTERKEYS>() / 4 }>([SPI_GETFILTERKEYS, SPI_SETFILTERKEYS], new),
    ];

    /// Both structures are 32-bit words that begin with their size and their flags.
    fn change<const WORDS: usize>([get, set]: [u32; 2], new: &dyn Fn(u32) -> Option<u32>) -> Option<u32> {
        let size = 4 * WORDS as u32;
        let mut words = [0; WORDS];
        words[0] = size;
        // SAFETY: the buffer is the structure that the action names. The last 0 keeps the change out of
        // the user's profile, so that signing out undoes it even after a crash.
        let call = |action, words: &mut [u32; WORDS]| unsafe {
            SystemParametersInfoW(action, size, words.as_mut_ptr().cast(), 0) != 0
        };
        let old = call(get, &mut words).then_some(words[1])?;
        words[1] = new(old)?;
        call(set, &mut words).then_some(old)
    }
}

#[cfg(not(windows))]
mod system {
    pub const FEATURES: [super::Change; 2] = [|_| None; 2];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shortcut_of_a_feature_that_is_not_in_use_is_turned_off() {
        assert_eq!([0x1fe, 0x1ff, 0x1fa].map(without_shortcut), [Some(0x1fa), None, None]);
    }
}
