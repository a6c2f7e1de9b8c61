//! The rules of the hardware: element types, descriptors, tensor maps and banks.
