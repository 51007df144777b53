#![no_main]

libfuzzer_sys::fuzz_target!(init: ecb_fuzz::set_up("machine"), |bytes: &[u8]| ecb_fuzz::run(bytes));
