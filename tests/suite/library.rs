//! What the library promises beyond its examples.

use typein::Spectrum;

#[test]
fn a_spectrum_can_be_sent_to_another_thread() {
    let mut spectrum = Spectrum::from_listing("10 PRINT 6*7").unwrap();
    let worker = std::thread::spawn(move || {
        spectrum.run();
        spectrum.take_text()
    });
    assert_eq!(worker.join().unwrap(), "42\n");
}
