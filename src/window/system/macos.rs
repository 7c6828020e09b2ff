//! macOS. minifb's flag for the focus is set on both its gain and its loss, so AppKit is asked.

use super::macos_keys::Keys;
use minifb::{InputCallback, Window};
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::{
    NSApplication, NSEventMask, NSEventModifierFlags, NSEventType, NSWindow, NSWindowStyleMask,
};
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
    is_full_screen: bool,
}

struct Callback(Rc<RefCell<Keys>>, Retained<NSApplication>);

impl Callback {
    /// What the key that has gone down would type by itself, if this modifier is held.
    fn character_with(&self, modifier: NSEventModifierFlags) -> Option<char> {
        let event = self.1.currentEvent().filter(|event| event.r#type() == NSEventType::KeyDown)?;
        let is_held = event.modifierFlags().contains(modifier);
        event.charactersIgnoringModifiers().filter(|_| is_held)?.to_string().chars().next()
    }
}

impl InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            self.0.borrow_mut().add_character(character);
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        let with = |modifier| self.character_with(modifier);
        let mut keys = self.0.borrow_mut();
        keys.has_seen_command_q |= with(NSEventModifierFlags::Command) == Some('q');
        keys.add_key(key, is_down, with(NSEventModifierFlags::Control));
    }
}

/// minifb's Quit ends the process at once, before anything is saved. Without it, Cmd+Q comes as a key.
fn remove_quit_item(application: &NSApplication) -> Option<()> {
    let menu = application.mainMenu()?.itemAtIndex(0)?.submenu()?;
    let quit = menu.itemArray().iter().find(|item| item.keyEquivalent().to_string() == "q")?;
    menu.removeItem(&quit);
    Some(())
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
        remove_quit_item(&application);
        Some(Self {
            application,
            window,
            keys,
            has_focus: false,
            is_minimised: false,
            is_full_screen: false,
        })
    }

    fn is_in_full_screen(&self) -> bool {
        self.window.styleMask().contains(NSWindowStyleMask::FullScreen)
    }

    pub fn report(&mut self, _: &mut Window, inputs: &mut Vec<Input>) {
        let (has_focus, is_minimised) = (self.window.isKeyWindow(), self.window.isMiniaturized());
        // The green button changes it too.
        let is_full_screen = self.is_in_full_screen();
        if std::mem::replace(&mut self.is_full_screen, is_full_screen) != is_full_screen {
            inputs.push(Input::FullScreen(is_full_screen));
        }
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
        self.keys.borrow().has_seen_command_q
    }

    /// The system keeps each window's pixels.
    pub fn take_exposure(&mut self) -> bool {
        false
    }

    pub fn set_full_screen(&mut self, is_on: bool) {
        if self.is_in_full_screen() != is_on {
            self.window.toggleFullScreen(None);
        }
    }
}
