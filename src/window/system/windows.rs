//! Windows.

use super::windows_keys::{Keys, Modifiers};
use minifb::{InputCallback, Window};
use std::cell::RefCell;
use std::rc::Rc;
use typein::app::Input;
use winsafe::co::{MONITOR, PM, SWP, VK, WM, WS};
use winsafe::{HWND, HwndPlace, MSG, POINT, RECT, SIZE};

/// Windows would otherwise stretch the picture on a scaled display, and blur it.
pub fn prepare() {
    winsafe::SetProcessDPIAware().ok();
}

pub struct System {
    keys: Rc<RefCell<Keys>>,
    handle: Option<HWND>,
    /// What to go back to from full screen.
    framed: Option<(WS, RECT)>,
    has_focus: bool,
    is_minimised: bool,
}

struct Callback(Rc<RefCell<Keys>>);

/// As they were when the message in hand was sent.
fn modifiers() -> Modifiers {
    let is_down = |key| winsafe::GetKeyState(key).0;
    Modifiers {
        left_shift: is_down(VK::LSHIFT),
        right_shift: is_down(VK::RSHIFT),
        left_ctrl: is_down(VK::LCONTROL),
        right_ctrl: is_down(VK::RCONTROL),
        left_alt: is_down(VK::LMENU),
        right_alt: is_down(VK::RMENU),
    }
}

impl InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.0.borrow_mut().add_character(character);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().add_key(key, is_down, modifiers());
    }
}

impl System {
    pub fn attach(window: &mut Window) -> Option<Self> {
        let keys = Rc::<RefCell<Keys>>::default();
        window.set_input_callback(Box::new(Callback(keys.clone())));
        Some(Self {
            keys,
            handle: HWND::GetActiveWindow(),
            framed: None,
            has_focus: false,
            is_minimised: false,
        })
    }

    pub fn report(&mut self, window: &mut Window, inputs: &mut Vec<Input>) {
        let (mut keys, has_focus) = (self.keys.borrow_mut(), window.is_active());
        if has_focus {
            keys.set_modifiers(modifiers());
            self.handle = self.handle.take().or_else(HWND::GetActiveWindow);
        } else if self.has_focus {
            keys.queue.lose_focus();
        }
        inputs.append(&mut keys.queue.inputs);
        let is_minimised = self.handle.as_ref().is_some_and(HWND::IsIconic);
        inputs
            .extend((is_minimised != self.is_minimised).then_some(Input::Minimised(is_minimised)));
        (self.has_focus, self.is_minimised) = (has_focus, is_minimised);
    }

    pub fn is_click_waiting(&self) -> bool {
        let click = WM::LBUTTONDOWN.raw();
        winsafe::PeekMessage(&mut MSG::default(), None, click, click, PM::NOREMOVE)
    }

    pub fn is_closing(&self) -> bool {
        self.keys.borrow().has_seen_alt_f4
    }

    /// minifb repaints by itself.
    pub fn take_exposure(&mut self) -> bool {
        false
    }

    pub fn set_full_screen(&mut self, is_on: bool) {
        let Some(handle) = &self.handle else { return };
        let wanted = if is_on {
            self.framed = handle.GetWindowRect().ok().map(|place| (handle.style(), place));
            let monitor = handle.MonitorFromWindow(MONITOR::DEFAULTTONEAREST).GetMonitorInfo();
            monitor.ok().map(|monitor| (WS::POPUP | WS::VISIBLE, monitor.rcMonitor))
        } else {
            self.framed.take()
        };
        if let Some((style, RECT { left, top, right, bottom })) = wanted {
            handle.set_style(style);
            let (corner, size) = (POINT::with(left, top), SIZE::with(right - left, bottom - top));
            handle
                .SetWindowPos(HwndPlace::None, corner, size, SWP::FRAMECHANGED | SWP::NOZORDER)
                .ok();
        }
    }
}
