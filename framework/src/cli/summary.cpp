#include "cli/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace brink {
namespace {

using Json = nlohmann::ordered_json;

bool is_exact_integer(double value) {
  return value == std::trunc(value) && std::abs(value) <= 0x1p53;
}

void add_to_json(Json& object, const Record& record) {
  for (const auto& [key, value] : record.fields) {
    Json& member = object[key];
    if (const auto* items = std::get_if<std::vector<Record>>(&value)) {
      member = Json::array();
      for (const Record& item : *items) add_to_json(member.emplace_back(Json::object()), item);
    } else if (const auto* real = std::get_if<double>(&value); real && is_exact_integer(*real)) {
      member = static_cast<std::int64_t>(*real);
    } else {
      std::visit(
          [&]<class T>(const T& plain) {
            if constexpr (!std::is_same_v<T, std::vector<Record>>) member = plain;
          },
          value);
    }
  }
}

std::string spaced(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

std::string text_of(const std::string& key, const Record::Value& value) {
  const auto plain = [&]<class T>(const T& given) -> std::string {
    if constexpr (std::is_same_v<T, bool>) {
      return given ? "yes" : "no";
    } else if constexpr (std::is_same_v<T, std::nullptr_t>) {
      return "none";
    } else if constexpr (std::is_same_v<T, double>) {
      if (key.ends_with("seconds")) return fmt::format("{:.6f}", given);
      if (is_exact_integer(given)) return fmt::format("{:.0f}", given);
      // A distance reads as it does in the table.
      return key.ends_with("_distance") ? fmt::format("{}", given) : fmt::format("{:.9g}", given);
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      return given.empty() ? "none" : fmt::format("{}", fmt::join(given, " -> "));
    } else if constexpr (std::is_same_v<T, std::vector<Record>>) {
      return "";
    } else {
      return fmt::format("{}", given);
    }
  };
  return detail::printable(std::visit(plain, value));
}

/// A list has a line for each item. Keys stay as they are, for scripts that look for them.
std::string lines_of(const Record& record) {
  std::string lines;
  for (const auto& [key, value] : record.fields) {
    const auto* items = std::get_if<std::vector<Record>>(&value);
    if (items == nullptr) {
      lines += fmt::format("{}: {}\n", key, text_of(key, value));
      continue;
    }
    lines += key + ":\n";
    for (const Record& item : *items) {
      std::vector<std::string> parts;
      parts.reserve(item.fields.size());
      for (const auto& [name, fact] : item.fields)
        parts.push_back(spaced(name) + " " + text_of(name, fact));
      lines += fmt::format("  {}\n", fmt::join(parts, ", "));
    }
  }
  return lines;
}

auto field_named(Record& record, const std::string& key) {
  return std::ranges::find(record.fields, key, [](const auto& field) { return field.first; });
}

}  // namespace

Record& Record::set(const std::string& key, Value value) {
  if (const auto field = field_named(*this, key); field != fields.end()) {
    field->second = std::move(value);
  } else {
    fields.emplace_back(key, std::move(value));
  }
  return *this;
}

void Record::append(const std::string& key, Record item) {
  if (field_named(*this, key) == fields.end()) set(key, std::vector<Record>());
  std::get<std::vector<Record>>(field_named(*this, key)->second).push_back(std::move(item));
}

namespace detail {

std::string printable(const std::string& text) {
  std::string shown;
  for (const unsigned char c : text) {
    shown +=
        c < 0x20 || c == 0x7f ? fmt::format("\\x{:02x}", c) : std::string(1, static_cast<char>(c));
  }
  return shown;
}

std::string printable_lines(const std::string& text) {
  const std::size_t end = text.find("\n  ");
  if (end == text.npos) return printable(text);
  return printable(text.substr(0, end)) + "\n" + printable_lines(text.substr(end + 1));
}

std::string Summary::json() const {
  Json object;
  add_to_json(object["graph"], graph);
  add_to_json(object, run);
  add_to_json(object, results);
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string Summary::text() const {
  std::string text = lines_of(results) + "\n";
  for (const auto& [key, value] : settings()) text += fmt::format("{:<18}{}\n", key, value);
  return text;
}

std::vector<std::pair<std::string, std::string>> Summary::settings() const {
  std::vector<std::pair<std::string, std::string>> all;
  for (const Record* record : {&graph, &run}) {
    for (const auto& [key, value] : record->fields)
      all.emplace_back(spaced(key), text_of(key, value));
  }
  return all;
}

}  // namespace detail
}  // namespace brink
