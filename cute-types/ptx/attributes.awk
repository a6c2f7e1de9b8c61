# Gives kernels the two attributes that Rust cannot write. It reads the file twice:
#
#   awk -f attributes.awk kernels.s kernels.s >kernels.ptx
#
# `thread::release_registers` leaves a comment, which becomes the kernel's `.maxnreg`.
# `tma::leading_maps` leaves a name, which becomes the first parameter, aligned as a tensor map must be.

$2 == ".entry" { kernel = $3; sub(/\(.*/, "", kernel) }

NR == FNR {
    if (/\/\/ \.maxnreg/) registers[kernel] = $NF
    if (/FIRST_PARAMETER/) has_maps[kernel] = 1
    next
}

$1 == ".param" && kernel in has_maps && index($0, kernel "_param_0[") { sub(/\.align [0-9]+/, ".align 64") }
$0 == "{" && kernel in registers { print ".maxnreg", registers[kernel]; delete registers[kernel] }
{ sub(/FIRST_PARAMETER/, kernel "_param_0"); print }
