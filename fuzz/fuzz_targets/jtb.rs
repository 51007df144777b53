#![no_main]

libfuzzer_sys::fuzz_target!(init: ecb_fuzz::set_up("jtb"), |bytes: &[u8]| ecb_fuzz::run(bytes));
