//! macOS. minifb's flag for the focus is set on both its gain and its loss, so AppKit is asked.

use super::macos_keys::Keys;
use minifb::{InputCallback, Window};
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::{NSApplication, NSEventMask, NSEventModifierFlags, NSEventType, NSWindow};
use objc2_foundation::ns_string;
use std::cell::RefCell;
use std::rc::Rc;
use typein::app::Input;

pub fn prepare() {}

pub struct System {
    application: Retained<NSApplication>,
    window: Retained<NSWindow>,
    keys: Rc<RefCell<Keys>>,
    has_focus: bool,
    is_minimised: bool,
}

struct Callback(Rc<RefCell<Keys>>, Retained<NSApplication>);

impl Callback {
    fn character_with_ctrl(&self) -> Option<char> {
        let event = self.1.currentEvent().filter(|event| event.r#type() == NSEventType::KeyDown)?;
        let has_ctrl = event.modifierFlags().contains(NSEventModifierFlags::Control);
        event.charactersIgnoringModifiers().filter(|_| has_ctrl)?.to_string().chars().next()
    }
}

impl InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.0.borrow_mut().add_character(character);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().add_key(key, is_down, self.character_with_ctrl());
    }
}

impl System {
    pub fn attach(window: &mut Window) -> Option<Self> {
        let application = NSApplication::sharedApplication(MainThreadMarker::new()?);
        let keys = Rc::<RefCell<Keys>>::default();
        window.set_input_callback(Box::new(Callback(keys.clone(), application.clone())));
        let is_ours = |each: &Retained<NSWindow>| {
            Retained::as_ptr(each).addr() == window.get_window_handle().addr()
        };
        let window = application.windows().iter().find(is_ours)?;
        Some(Self { application, window, keys, has_focus: false, is_minimised: false })
    }

    pub fn report(&mut self, _: &mut Window, inputs: &mut Vec<Input>) {
        let (has_focus, is_minimised) = (self.window.isKeyWindow(), self.window.isMiniaturized());
        let queue = &mut self.keys.borrow_mut().queue;
        if self.has_focus && !has_focus {
            queue.lose_focus();
        }
        inputs.append(&mut queue.inputs);
        inputs
            .extend((is_minimised != self.is_minimised).then_some(Input::Minimised(is_minimised)));
        (self.has_focus, self.is_minimised) = (has_focus, is_minimised);
    }

    pub fn is_click_waiting(&self) -> bool {
        let mode = ns_string!("kCFRunLoopDefaultMode");
        self.application
            .nextEventMatchingMask_untilDate_inMode_dequeue(
                NSEventMask::LeftMouseDown,
                None,
                mode,
                false,
            )
            .is_some()
    }

    pub fn is_closing(&self) -> bool {
        false
    }

    /// The system keeps each window's pixels.
    pub fn take_exposure(&mut self) -> bool {
        false
    }

    pub fn set_full_screen(&mut self, _: bool) {
        self.window.toggleFullScreen(None);
    }
}
