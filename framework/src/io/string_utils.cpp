#include "io/string_utils.hpp"

#include <fast_float/fast_float.h>

#include <bit>
#include <filesystem>

#include "io/refuse.hpp"

namespace brink::io {
namespace {

bool is_compressed(const std::filesystem::path& name) {
  return is_one_of(name.extension().string(), {".gz", ".bz2", ".xz", ".zst"});
}

}  // namespace

std::optional<double> to_real(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string suffix_of(std::string_view path) {
  const std::filesystem::path name = lower_case(path);
  return (is_compressed(name) ? name.stem() : name).extension().string();
}

void refuse_compressed_name(const std::string& path) {
  if (is_compressed(lower_case(path)))
    refuse(path, "Brink writes no compressed files: leave out that suffix");
}

bool needs_guard(std::string_view name) {
  const std::size_t first = name.find_first_not_of("' ");
  if (first == name.npos || std::string_view("=+-@\t\r\n").find(name[first]) == name.npos)
    return false;
  return !(is_digit(name.back()) && to_real(name));
}

bool is_text(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead > 0 && lead < 0x80) continue;
    const int length = std::countl_one(lead);
    if (length < 2 || length > 4) return false;
    std::uint32_t code = lead & (0x7FU >> length);
    for (int i = 1; i < length; ++i, ++at) {
      if (at == text.size() || (text[at] & 0xC0) != 0x80) return false;
      code = code << 6 | (text[at] & 0x3F);
    }
    constexpr std::uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return false;
  }
  return true;
}

std::string shown(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  const bool valid = is_text(text);
  while (valid && length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  std::string result = "\"";
  for (const unsigned char c : text.substr(0, length)) {
    const bool plain = c >= ' ' && c != 0x7F && (valid || c < 0x80);
    result += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\x{:02X}", c);
  }
  return result + (length < text.size() ? "...\"" : "\"");
}

}  // namespace brink::io
