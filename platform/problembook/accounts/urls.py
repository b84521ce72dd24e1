from django.urls import path

from problembook.accounts import connections, views

site_urls = [
    path("account/", views.account, name="account"),
    path("account/tokens/", views.token_create, name="token-create"),
    path("account/tokens/<int:pk>/revoke/", views.token_revoke, name="token-revoke"),
    path("account/connections/<int:pk>/remove/", connections.disconnect, name="disconnect"),
    path("account/again/", connections.sign_in_again, name="sign-in-again"),
    path("account/data/", views.personal_data, name="personal-data"),
    path("account/data/download/", views.download, name="download-personal-data"),
    path("site/accounts/", views.accounts, name="accounts"),
    path("site/accounts/<int:pk>/administrator/", views.toggle_administrator, name="toggle-administrator"),
    path("site/accounts/<int:pk>/password-link/", views.password_link, name="password-link"),
    path("site/accounts/<int:pk>/two-factor/reset/", views.two_factor_reset, name="two-factor-reset"),
    path("demo/<slug:role>/", views.demo_sign_in, name="demo-sign-in"),
]
