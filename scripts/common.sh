# Shared by the scripts beside it: installing packages, and building.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs what is missing of the named lists in scripts/packages/.
install_packages() {
    local list package missing=() as_root=()
    # Off Debian and its kin, meson names what is missing.
    command -v apt-get >/dev/null || return 0
    local installed
    installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n')
    for list in "$@"; do
        while read -r package; do
            [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
        done <"$root/scripts/packages/$list"
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

install_node_packages() {
    local folder=$root/tests/browser
    command -v npm >/dev/null || install_packages node
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        (cd "$folder" && npm ci --no-audit --no-fund >&2)
}

# build FOLDER [MESON OPTION]... Prints nothing unless it fails. Parallel callers take turns.
build() {
    local folder=$root/$1 log
    shift
    mkdir -p "$folder"
    log=$(
        exec 2>&1 9>"$folder/.lock"
        flock 9
        [[ -f $folder/build.ninja ]] || meson setup "$@" "$folder" "$root" || exit
        ninja -C "$folder"
    ) || {
        echo "$log" >&2
        return 1
    }
}
