"""A league's name and time zone, its host link and poster, and deleting it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.forms.league.settings import DeleteLeagueForm, LeagueForm
from games.models import Role
from games.services.league.leagues import delete_league, name_league
from games.views.access.invitations import league_invitation
from games.views.access.role_decorators import FORM, Visit, in_league
from games.views.common.flash_messages import flash
from games.views.common.form_pages import render_form


@in_league(Role.HOST, FORM)
def name(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    form = LeagueForm(request.POST or None, initial=vars(league))
    if form.is_valid():
        with form.showing_refusals():
            first_time = not league.name
            name_league(league, **form.cleaned_data)
            flash(request, f"Saved. The league is called {league}.")
            return redirect("host-link" if first_time else "host", league.pk)
    return render_form(request, "league/rename.html", form)


@in_league(Role.HOST)
def host_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {"invitation": league_invitation(request, visit.league, Role.HOST)}
    return render(request, "league/host_link.html", context)


@in_league(Role.HOST)
def poster(request: HttpRequest, visit: Visit) -> HttpResponse:
    watching = request.GET.get("for") == "viewers"
    invitation = league_invitation(request, visit.league, Role.VIEWER if watching else Role.PLAYER)
    return render(request, "league/poster.html", {"invitation": invitation, "watching": watching})


@in_league(Role.HOST, FORM)
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    league = visit.league
    form = DeleteLeagueForm(league, request.POST or None)
    if form.is_valid():
        delete_league(league)
        flash(request, f"{league} has been deleted.")
        return redirect("home")
    return render_form(request, "league/delete.html", form, games=league.sessions.count())
