ctypedef unsigned long long Word
ctypedef Py_ssize_t Index
ctypedef void Void
ctypedef Word[::1] Words
ctypedef int[::1] Ints
ctypedef double[::1] Floats

cdef extern from *:
    int lowest_bit "__builtin_ctzll"(Word word) noexcept nogil
    void __builtin_prefetch(const void *address) noexcept nogil

# Portable builds cannot use the processor's own instruction, so this adds in pairs, fours, eights.
cdef inline int count_bits(Word word) noexcept nogil:
    word -= word >> 1 & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + (word >> 2 & 0x3333333333333333ULL)
    return (word + (word >> 4) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56

cdef inline Word bit(Index index) noexcept nogil:
    return <Word>1 << index

cdef inline Word scramble(Word word) noexcept nogil:
    return (word ^ word >> 32) * 0x9E3779B97F4A7C15ULL

cdef inline void prefetch(Ints values, Index index) noexcept nogil:
    __builtin_prefetch(&values[index])

cdef inline void prefetch_word(Words values, Index index) noexcept nogil:
    __builtin_prefetch(&values[index])
